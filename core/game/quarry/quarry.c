/* What of the quarry must be exact or secret: its prices, each player's progress, the drop roll, and the ways in which
 * a golem may move there. The place itself and its rules are the mod in scripts/quarry. */
#include "game/golem/income.h"
#include "game/quarry/handling.h"
#include "game/quarry/miner.h"
#include "game/quarry/settings.h"
#include "kernel/version/stand_ins.h"

static Status configure(Call *call)
{
    TRY(income_define_workplace(call, "quarry"));
    TRY(stand_in_for_mod(call, "quarry"));
    return settings_check(call);
}

static Status forget_player(Call *call)
{
    return tx_delete(call->tx, &QUARRY_MINERS, call->player);
}

const System QUARRY_SYSTEM = {
    .name = "quarry",
    .doc = "Where [golems](golems.md) are mined, mounted and stolen. To forbid any of that, use `gm.before` on the "
           "command. "
           "The rules are the mod `scripts/quarry`, which is built on the functions in `gm.quarry`.",
    .needs = NAMES("golem"),
    .functions = FUNCTION_LISTS(MINER_FUNCTIONS, SETTINGS_FUNCTIONS, HANDLING_FUNCTIONS),
    .listeners = LISTENERS({"room.left", handling_empty_hands}),
    .classes = MINER_CLASSES,
    .tables = TABLES(&QUARRY_MINERS),
    .config = &QUARRY_CONFIG,
    .configure = configure,
    .catalog = settings_catalog,
    .describe_player = miner_describe,
    .forget_player = forget_player,
    .export_player = miner_describe,
};
