/* The quarry: a public room where golems are mined, mounted and stolen. Its pure parts are in rules/. */
#include "game/golem/income.h"
#include "game/quarry/api.h"
#include "game/quarry/base.h"
#include "game/quarry/miner.h"
#include "game/quarry/mining.h"
#include "game/quarry/settings.h"
#include "game/quarry/theft.h"
#include "game/quarry/visits.h"

static Status configure(Call *call)
{
    TRY(income_define_workplace(call, &QUARRY_ROOM));
    return settings_check(call);
}

static Status forget_player(Call *call)
{
    return tx_delete(call->tx, &QUARRY_MINERS, call->player);
}

const System QUARRY_SYSTEM = {
    "quarry",
    "Where [golems](golems.md) are mined, mounted and stolen. To forbid any of that, use `gm.before` on the command.",
    NAMES("golem"),
    .commands = COMMAND_LISTS(QUARRY_VISIT_COMMANDS, MINING_COMMANDS, BASE_COMMANDS, THEFT_COMMANDS),
    .functions = FUNCTION_LISTS(QUARRY_FUNCTIONS),
    .events = QUARRY_EVENTS,
    .listeners =
        LISTENERS({"room.left", visit_ended}, {"golem.moved", base_golem_moved}, {"golem.gained", base_golem_gained}),
    .timers = TIMERS({THEFT_TIMER, theft_due}),
    .classes = QUARRY_CLASSES,
    .rooms = ROOMS(&QUARRY_ROOM),
    .tables = TABLES(&QUARRY_MINERS),
    .config = &QUARRY_CONFIG,
    .configure = configure,
    .adopt = visits_adopt,
    .catalog = settings_catalog,
    .describe_player = quarry_describe,
    .forget_player = forget_player,
    .export_player = quarry_describe,
};
