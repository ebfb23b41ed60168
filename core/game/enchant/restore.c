#include "game/enchant/restore.h"

#include "game/enchant/catalogue.h"
#include "game/enchant/history.h"
#include "game/enchant/holdings.h"
#include "kernel/time/time.h"
#include "session/accounts.h"

static Status load_restorable(Call *call, const char *key, Value *entry)
{
    TRY(tx_get(call->tx, &ATTEMPTS, key, entry));
    if (entry->type == VALUE_NULL)
        return refuse_with(call, "unknown_attempt", "There is no attempt {attempt}.",
                           {"attempt", arg(call, "attempt")});
    if (value_has(*entry, "restored_by"))
        return refuse(call, "already_restored", "That attempt has been undone already.");
    Scan latest = {&ATTEMPTS_BY_OWNER, KEY(call->tx, "%s/", value_text(*entry, "item")), .reverse = true};
    if (scan_next(call->tx, &latest) && !text_ends(latest.key, key))
        return refuse(call, "not_latest", "Only an item's latest attempt can be undone.");
    TRY(latest.status);
    if (!catalogue_find(call->version, value_text(*entry, "gear")))
        return refuse(call, "gear_undefined", "That kind of gear is no longer in the catalogue.");
    return OK;
}

static Status bring_back(Call *call, Value entry, Gear *gear)
{
    const char *crystal = value_text(entry, "crystal");
    Status taken = crystal ? ledger_burn(call->tx, gear->owner, crystal, value_int(entry, "crystals"), "restore") : OK;
    if (status_is(taken, "not_enough"))
        return refuse(call, "crystals_spent", "The player no longer has the crystals that it paid.");
    TRY(taken);
    return gear_mint(call, gear, "restore");
}

static Status set_back(Call *call, const Gear *was)
{
    Gear gear;
    Status held = gear_load(call, was->owner, was->uid, &gear);
    if (held.error ? held.error->refusal : gear.handovers != was->handovers)
        return refuse(call, "changed_hands", "That item has changed hands since.");
    TRY(held);
    return gear_set_level(call, &gear, was->level);
}

static Status restore(Call *call)
{
    int64_t number;
    Value entry, player, admin, by;
    TRY(history_number(call, arg_text(call, "attempt"), &number));
    const char *key = key_number(call->arena, number);
    TRY(load_restorable(call, key, &entry));
    TRY(player_require_undeleted(call, value_text(entry, "player")));
    Gear gear = {.uid = value_text(entry, "item"),
                 .item = value_text(entry, "gear"),
                 .owner = value_text(entry, "player"),
                 .level = (int)value_int(entry, "before"),
                 .handovers = value_int(entry, "handovers")};
    TRY(text_equal(value_text(entry, "outcome"), "destroyed") ? bring_back(call, entry, &gear) : set_back(call, &gear));

    TRY(history_actor(call, &admin, &by));
    value_add(call->arena, &entry, "restored_by", by);
    value_add(call->arena, &entry, "restored_at", time_to_script(call->now_ms));
    TRY(tx_put(call->tx, &ATTEMPTS, key, entry));
    TRY(player_object(call, gear.owner, &player));
    TRY(call_return(call, V_MAP({"player", player}, {"admin", admin}, {"attempt", arg(call, "attempt")},
                                {"item", v_text(gear.uid)}, {"gear", v_text(gear.item)}, {"level", v_int(gear.level)},
                                {"crystals", value_get(entry, "crystals")})));
    return call_emit(call, "enchant.restored", call->result);
}

const Command RESTORE_COMMANDS[] = {
    {"enchant.restore", "Undoes an item's latest attempt, once. The scroll stays spent.", restore,
     FIELDS({"attempt", SCHEMA_NAME, "Its id in the log.", .numbered = true}),
     "`player`, `item`, `gear`, `level`, and the `crystals` that were taken", ADMIN},
    {NULL},
};
