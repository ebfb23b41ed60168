/* The colony: a co-op town on a seeded map. Its rules are in sim/, and the files here bind them to the host. */
#include "game/colony/api.h"
#include "game/colony/balance.h"
#include "game/colony/catalog.h"
#include "game/colony/chains.h"
#include "game/colony/checks.h"
#include "game/colony/classes.h"
#include "game/colony/deletion.h"
#include "game/colony/fight.h"
#include "game/colony/founder.h"
#include "game/colony/journal.h"
#include "game/colony/kinds.h"
#include "game/colony/labour.h"
#include "game/colony/layout.h"
#include "game/colony/members.h"
#include "game/colony/news.h"
#include "game/colony/power.h"
#include "game/colony/presence.h"
#include "game/colony/presets.h"
#include "game/colony/queries.h"
#include "game/colony/schemas.h"
#include "game/colony/simulate.h"
#include "game/colony/stories.h"
#include "game/colony/trading.h"
#include "game/colony/visits.h"
#include "game/colony/webhook.h"

static const Subcommand TOOLS[] = {
    {"colony simulate", "Fast-forwards a new colony under the config and mods on disk.", colony_simulate,
     FIELDS(
         {"seed", SCHEMA_INT, "Of its map and its luck.", 0, (double)VALUE_INT_MAX, DEFAULT_INT(1), .type_name = "N"},
         {"days", SCHEMA_NUMBER, "How far.", 0, 36500, DEFAULT_INT(30), .type_name = "D"},
         {PRESET_FIELD, .optional = true},
         {"stepwise", SCHEMA_BOOL, "Goes through every tick, in place of skipping.", .optional = true})},
    {"colony replay", "Rebuilds a stored colony from its journal, and compares the two.", colony_replay,
     FIELDS(
         {"id", SCHEMA_NAME, "The colony's.", .positional = true},
         {"until", SCHEMA_INT, "Takes both on to this tick first.", 0, 1e10, .optional = true, .type_name = "TICK"})},
    {NULL},
};

static void stop(Host *host)
{
    whole_views_free(&colonies_of(host)->views);
}

const System COLONY_SYSTEM = {
    "colony",
    "A colony's stock is shared by its members, and is apart from what any one of them holds. [The colony](colony.md) "
    "has its rules.",
    .commands = COMMAND_LISTS(MEMBER_COMMANDS, FOUNDER_COMMANDS, DELETION_COMMANDS, LABOUR_COMMANDS, LAYOUT_COMMANDS,
                              TRADING_COMMANDS, PRESET_COMMANDS, VISIT_COMMANDS, FIGHT_COMMANDS, WEBHOOK_COMMANDS),
    .events = COLONY_EVENTS,
    .timers =
        TIMERS({"colony.wake", colony_wake}, {"colony.answer", presence_answer}, {"colony.erase", deletion_erase}),
    .listeners = LISTENERS({"discord.failed", webhook_failed}, {"room.entered", founder_note_passage},
                           {"room.left", founder_note_passage}, {"colony.raid_began", deletion_check_abandoned}),
    .functions = FUNCTION_LISTS(COLONY_FUNCTIONS, COLONY_QUERIES, CHAIN_FUNCTIONS, TRADING_FUNCTIONS, FOUNDER_FUNCTIONS,
                                VISIT_FUNCTIONS),
    .classes = COLONY_CLASSES,
    .subcommands = TOOLS,
    .state_size = sizeof(Colonies),
    .stop = stop,
    .rooms = ROOMS(&COLONY_ROOM),
    .tables = TABLES(&COLONY_STATES, &COLONY_JOURNAL, &COLONY_ROSTERS, &COLONY_MEMBERSHIPS, &COLONY_INVITES,
                     &COLONY_FOUNDINGS, &COLONY_GEAR, &COLONY_STORIES, &COLONY_RULES),
    .audit = colony_audit,
    .config = &COLONY_CONFIG,
    .configure = kinds_configure,
    .link = balance_link,
    .adopt = colony_note_rules,
    .catalog = colony_catalog,
    .describe_player = members_list,
    .forget_player = members_forget,
    .export_player = members_export,
    .describe_invite = members_describe_invite,
};
