/* Takes personal data out of the logs of attempts and edits: every address at 30 days, and
 * a player's at once when they delete their account. It is a system of its own so that it goes on while enchanting is
 * switched off. */
#include "features/logins/address.h"
#include "game/enchant/editor.h"
#include "game/enchant/history.h"
#include "kernel/time/time.h"
#include "session/action_rows.h"
#include "session/sweep.h"

static int64_t time_of(Value row)
{
    return time_from_script(value_get(row, "time"));
}

static Status drop_fields(Call *call, const char *key, Value attempt, Value names)
{
    Value kept = V_EMPTY_MAP;
    EACH_ENTRY (entry, attempt)
        if (!value_lists(names, entry->key))
            value_add(call->arena, &kept, entry->key, entry->value);
    return kept.count == attempt.count ? OK : tx_put(call->tx, &ATTEMPTS, key, kept);
}

static Status drop_address(Call *call, const char *key, Value attempt)
{
    return drop_fields(call, key, attempt, V_LIST(v_text("address")));
}

static Status forget_attempt(Call *call, const char *index_key, Value unused)
{
    Value attempt;
    const char *key = strchr(index_key, '/') + 1;
    TRY(tx_get(call->tx, &ATTEMPTS, key, &attempt));
    return drop_fields(call, key, attempt, V_LIST(v_text("address"), v_text("login"), v_text("name")));
}

/* A row may have an admin's name where history_actor gives a mention. */
static Status unname_admin(Call *call, const Table *table, const char *key, Value *row)
{
    const char *field = table == &EDITS ? "by" : "restored_by", *name = value_text(*row, field);
    if (!name || text_equal(name, HISTORY_CONSOLE))
        return OK;
    Value mention;
    int64_t at_ms = time_from_script(value_get(*row, table == &EDITS ? "time" : "restored_at"));
    TRY(mention_by_former_name(call, name, at_ms, &mention));
    value_set(call->arena, row, field, mention);
    return tx_put(call->tx, table, key, *row);
}

static Status unname_attempt(Call *call, const char *key, Value attempt)
{
    TRY(unname_admin(call, &ATTEMPTS, key, &attempt));
    return drop_fields(call, key, attempt, V_LIST(v_text("name")));
}

static Status unname_edit(Call *call, const char *key, Value edit)
{
    return unname_admin(call, &EDITS, key, &edit);
}

static const Sweep FORGETTING = {
    .timer = "enchant.forget_player", .table = &ATTEMPTS_BY_OWNER, .below_key = true, .visit = forget_attempt};

/* Each of these starts once in a store's life. */
static const Sweep STANDING[] = {
    {.timer = "enchant.drop_addresses",
     .table = &ATTEMPTS,
     .visit = drop_address,
     .at_age_ms = ADDRESS_LIFETIME_MS,
     .time_of = time_of},
    {.timer = "enchant.unname_attempts", .table = &ATTEMPTS, .visit = unname_attempt},
    {.timer = "enchant.unname_edits", .table = &EDITS, .visit = unname_edit},
};

static Status adopt(Call *call)
{
    for (size_t i = 0; i < COUNT_OF(STANDING); i++)
        TRY(sweep_start_once(call, &STANDING[i]));
    return OK;
}

static Status forget_player(Call *call)
{
    return sweep_start(call, &FORGETTING, call->player, V_EMPTY_MAP);
}

static Status resume(Call *call)
{
    for (size_t i = 0; i < COUNT_OF(STANDING); i++)
        if (text_equal(STANDING[i].timer, call->definition->name))
            return sweep_resume(call, &STANDING[i]);
    return sweep_resume(call, &FORGETTING);
}

const System ENCHANT_RETENTION_SYSTEM = {
    .name = "enchant_retention",
    .timers = TIMERS({"enchant.forget_player", resume}, {"enchant.drop_addresses", resume},
                     {"enchant.unname_attempts", resume}, {"enchant.unname_edits", resume}),
    .adopt = adopt,
    .forget_player = forget_player,
};
