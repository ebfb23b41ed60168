#include "game/visitor/traces.h"

#include "game/colony/roster.h"
#include "game/visitor/queue.h"
#include "session/redact.h"
#include "session/sweep.h"

/* Where the name is lost there is no telling which prompts hold it. They are only for admins to read, so all go. */
static bool drop_prompt(Arena *arena, Value *row)
{
    Value latest = value_get(*row, "latest");
    if (value_get(latest, "prompt").type == VALUE_NULL)
        return false;
    value_set(arena, &latest, "prompt", V_NULL);
    value_set(arena, row, "latest", latest);
    return true;
}

static bool redact_field(Arena *arena, Value *map, const char *key, const char *name)
{
    Value field = value_get(*map, key);
    bool found = redact_name(arena, &field, name);
    if (found)
        value_set(arena, map, key, field);
    return found;
}

/* Only prose is touched, since a player may be called "wood" or "deliver". */
static bool redact_queue(Arena *arena, Value *row, const char *name)
{
    Value ready = V_EMPTY_LIST;
    bool found = redact_field(arena, row, "latest", name);
    EACH_ITEM (written, value_get(*row, "ready")) {
        Value entry = *written, draft = value_get(entry, "draft");
        for (const char *const *key = NAMES("name", "lore", "plea"); *key; key++)
            found |= redact_field(arena, &draft, *key, name);
        value_set(arena, &entry, "draft", draft);
        value_push(arena, &ready, entry);
    }
    value_set(arena, row, "ready", ready);
    return found;
}

static Status forget_in_queue(Call *call, const char *colony, Value row)
{
    const char *name = arg_text(call, "name");
    bool changed = name ? redact_queue(call->arena, &row, name) : drop_prompt(call->arena, &row);
    return changed ? tx_put(call->tx, &VISITOR_QUEUES, colony, row) : OK;
}

/* A mod's prompt may name anyone, such as a founder who has since left, so every colony's is looked at. */
static const Sweep FORGETTING = {.timer = TRACES_FORGET_TIMER, .table = &VISITOR_QUEUES, .visit = forget_in_queue};

Status traces_forget(Call *call)
{
    return sweep_start(call, &FORGETTING, call->player, V_MAP({"name", arg(call, "name")}));
}

Status traces_go_on_forgetting(Call *call)
{
    return sweep_resume(call, &FORGETTING);
}

Status traces_export(Call *call)
{
    Value colonies, sent = V_EMPTY_LIST;
    TRY(roster_colonies(call, call->player, &colonies));
    EACH_ITEM (colony, colonies) {
        Queue queue;
        TRY(queue_load(call, colony->text, &queue));
        Value data = value_get(value_get(queue.latest, "prompt"), "user");
        if (data.type != VALUE_NULL)
            value_push(call->arena, &sent, value_copy(call->arena, V_MAP({"colony", *colony}, {"data", data})));
    }
    return call_add(call, "sent_to_model", sent);
}
