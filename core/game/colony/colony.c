/* The colony: a co-op town on a seeded map. Its rules are in sim/, and the files here bind them to the host. */
#include "game/colony/api.h"
#include "game/colony/checks.h"
#include "game/colony/commands.h"
#include "game/colony/config.h"
#include "game/colony/journal.h"
#include "game/colony/room.h"
#include "game/colony/roster.h"

const System COLONY_SYSTEM = {
    "colony",
    "A colony's stock is shared by its members, and is apart from what any one of them holds.",
    .commands = COLONY_COMMANDS,
    .events = COLONY_EVENTS,
    .functions = COLONY_FUNCTIONS,
    .classes = COLONY_CLASSES,
    .subcommands = SUBCOMMANDS({"colony replay", "Rebuilds a stored colony from its journal, and compares the two.",
                                colony_replay, FIELDS({"id", SCHEMA_NAME, "The colony's.", .positional = true})}),
    .rooms = ROOMS(&COLONY_ROOM),
    .tables = TABLES(&COLONY_STATES, &COLONY_JOURNAL, &COLONY_ROSTERS, &COLONY_MEMBERSHIPS, &COLONY_INVITES),
    .audit = colony_audit,
    .config = &COLONY_CONFIG,
    .configure = colony_configure,
    .catalog = colony_catalog,
    .describe_player = colony_list,
};
