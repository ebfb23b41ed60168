/* A wishing well: a player throws in a coin, and a while later it gives back two, or none. */
#include "features/items/inventory.h"
#include "kernel/time/timers.h"
#include "session/accounts.h"
#include "store/ledger.h"

static const Table WISHES = {"well_wish", 1}; /* player → {coins} */

static Status wish(Call *call)
{
    Value waiting;
    TRY(tx_get(call->tx, &WISHES, call->player, &waiting));
    if (waiting.type != VALUE_NULL)
        return refuse(call, "one_wish", "The well is still thinking about your last wish.");
    TRY(ledger_burn(call->tx, call->player, CASH, arg_int(call, "coins"), "well"));
    TRY(tx_put(call->tx, &WISHES, call->player, V_MAP({"coins", arg(call, "coins")})));
    int64_t due_ms = call->now_ms + value_int(version_config(call->version, "well"), "wait");
    TRY(timer_set(call, "well.answer", call->player, due_ms, v_text(call->player)));
    return call_add(call, "due_ms", v_int(due_ms));
}

static Status answer(Call *call)
{
    const char *id = call->args.text;
    Value row;
    TRY(tx_get(call->tx, &WISHES, id, &row));
    TRY(tx_delete(call->tx, &WISHES, id));
    int64_t percent = value_int(version_config(call->version, "well"), "percent");
    bool granted = (int64_t)chance_below(&call->host->chance, 100) < percent;
    if (granted)
        TRY(inventory_give(call, id, CASH, 2 * value_int(row, "coins"), "well"));
    return player_emit(call, "well.answered", id, V_MAP({"granted", v_bool(granted)}));
}

static Status lua_wish(Call *call)
{
    const char *id;
    Value row;
    TRY(player_argument(call, "self", &id));
    TRY(tx_get(call->tx, &WISHES, id, &row));
    return call_return(call, value_get(row, "coins"));
}

const System WELL_SYSTEM = {
    "well",
    .commands = COMMANDS(
        {"well.wish", "Throws coins in.", wish, FIELDS({"coins", SCHEMA_INT, .min = 1, .max = 100}), "`due_ms`"}),
    .functions = FUNCTIONS({"Player:wish", "The coins that they have in the well, or `nil`.", lua_wish, PHASE_READ,
                            FIELDS(SELF("Player")), "integer?"}),
    .events = EVENTS({"well.answered", "A wish has been decided.",
                      FIELDS(OBJECT("player", "Player", NULL), {"granted", SCHEMA_BOOL})}),
    .timers = TIMERS({"well.answer", answer}),
    .tables = TABLES(&WISHES),
    .config = OF(SCHEMA_RECORD,
                 .fields = FIELDS({"wait", SCHEMA_DURATION, "Until the answer.", DEFAULT_TEXT("1h")},
                                  {"percent", SCHEMA_INT, "Of wishes that are granted.", 0, 100, DEFAULT_INT(45)})),
};
