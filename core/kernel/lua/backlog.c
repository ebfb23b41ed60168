#include "kernel/lua/backlog.h"

#include "kernel/time/timers.h"

enum { LEAST_LIMIT = 20000, EVENTS_FOR_EACH_PLAYER = 10 };

const Table BACKLOGS = {"mod_backlog", 1}; /* mod → {added, waiting}, while any are */

/* The store keeps no class names, so these two take them out of a value and put them back, in one order. */
static void list_classes(Arena *arena, Value value, Value *classes)
{
    if (value.type == VALUE_MAP)
        value_push(arena, classes, v_text(value.class_number ? value_class(value) : ""));
    EACH_ITEM (item, value)
        list_classes(arena, *item, classes);
    EACH_ENTRY (entry, value)
        list_classes(arena, entry->value, classes);
}

/* `value` shares nothing, so it is changed in place. */
static void restore_classes(Value *value, const Value **next_class)
{
    if (value->type == VALUE_MAP) {
        const Value *name = (*next_class)++;
        value->class_number = class_number(name->count ? name->text : NULL);
    }
    EACH_ITEM (item, *value)
        restore_classes((Value *)item, next_class);
    EACH_ENTRY (entry, *value)
        restore_classes((Value *)&entry->value, next_class);
}

Status backlog_count(Call *call, const Mod *mod, int64_t *count)
{
    Value backlog;
    TRY(tx_get(call->tx, &BACKLOGS, mod->name, &backlog));
    *count = value_int(backlog, "waiting");
    return OK;
}

static Status put_counts(Call *call, const char *mod, int64_t added, int64_t waiting)
{
    return waiting > 0 ? tx_put(call->tx, &BACKLOGS, mod, V_MAP({"added", v_int(added)}, {"waiting", v_int(waiting)}))
                       : tx_delete(call->tx, &BACKLOGS, mod);
}

/* After a restart everyone arrives at once, with several events each, and even a quick mod falls behind. */
static int backlog_limit(const Version *version)
{
    int64_t players = value_int(version_config(version, "server"), "max_players");
    return (int)MAX(players * EVENTS_FOR_EACH_PLAYER, LEAST_LIMIT);
}

Status backlog_add(Call *call, const Mod *mod, const Emitted *event)
{
    Value backlog, classes = V_EMPTY_LIST;
    TRY(tx_get(call->tx, &BACKLOGS, mod->name, &backlog));
    int64_t added = value_int(backlog, "added"), waiting = value_int(backlog, "waiting");
    /* Missing a deletion would leave a player's data behind, and there is only one for each account. */
    if (waiting >= backlog_limit(call->version) && !text_equal(event->name, "player.deleted"))
        return fail(call->arena, "script_budget", "%s: not run, since %d events are already waiting for its mod",
                    call->definition->where, backlog_limit(call->version));
    TRY(put_counts(call, mod->name, added + 1, waiting + 1));
    list_classes(call->arena, event->data, &classes);
    Value data = V_MAP({"name", v_text(event->name)}, {"player", v_text(event->player)}, {"data", event->data},
                       {"classes", classes}, {"depth", v_int(event->depth)});
    return timer_put(call, (TimerRow){.handler = BACKLOG_TIMER,
                                      .key = KEY(call->tx, "%s.%s", mod->name, key_number(call->arena, added)),
                                      .due_ms = call->now_ms,
                                      .data = data,
                                      .mod = mod->name});
}

Status backlog_deliver(Call *call)
{
    const TimerRow *timer = call->timer;
    Value backlog;
    TRY(tx_get(call->tx, &BACKLOGS, timer->mod, &backlog));
    TRY(put_counts(call, timer->mod, value_int(backlog, "added"), value_int(backlog, "waiting") - 1));
    Emitted event = {.name = arg_text(call, "name"),
                     .player = arg_text(call, "player"),
                     .data = value_copy(call->arena, arg(call, "data")),
                     .depth = (int)arg_int(call, "depth")};
    restore_classes(&event.data, &(const Value *){arg(call, "classes").items});
    const Mod *mod = map_get(&call->version->mods, timer->mod);
    if (mod)
        call_deliver_to_mod(call, mod, &event);
    return OK;
}
