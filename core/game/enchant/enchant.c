/* Gear and enchanting. The rules are in rules/, the file formats in xml/, and the files here bind them to the host. */
#include "game/enchant/archive.h"
#include "game/enchant/attempt.h"
#include "game/enchant/catalogue.h"
#include "game/enchant/editor.h"
#include "game/enchant/feed.h"
#include "game/enchant/history.h"
#include "game/enchant/holdings.h"
#include "game/enchant/restore.h"
#include "game/enchant/schemas.h"
#include "game/enchant/scrolls.h"
#include "game/enchant/tools.h"
#include "game/enchant/vip.h"
#include "game/enchant/wardrobe.h"

static Status configure(Call *call)
{
    catalogue_configure(call);
    scrolls_configure(call);
    return OK;
}

static Status link_mods(Call *call)
{
    catalogue_link(call);
    scrolls_link(call);
    return OK;
}

static Status describe(Call *call)
{
    TRY(wardrobe_describe(call));
    return vip_describe(call);
}

static Status export_player(Call *call)
{
    Value archived;
    TRY(describe(call));
    TRY(tx_get(call->tx, &ARCHIVED_COUNTS, call->player, &archived));
    TRY(call_add(call, "enchant_attempts_archived", archived));
    return history_export(call);
}

const System ENCHANT_SYSTEM = {
    "enchant",
    "Each piece of gear is unique, and has a level. A mod can forbid an attempt with `gm.before(\"enchant.attempt\")`, "
    "queue one, and hear of the result, but never undo one. [Enchanting](enchanting.md) has the rules.",
    .commands = COMMAND_LISTS(ATTEMPT_COMMANDS, WARDROBE_COMMANDS, HISTORY_COMMANDS, RESTORE_COMMANDS, EDITOR_COMMANDS,
                              FEED_COMMANDS, VIP_COMMANDS),
    .functions = FUNCTION_LISTS(CATALOGUE_FUNCTIONS, WARDROBE_FUNCTIONS, SCROLL_FUNCTIONS, ATTEMPT_FUNCTIONS,
                                HISTORY_FUNCTIONS, EDITOR_FUNCTIONS, FEED_FUNCTIONS, VIP_FUNCTIONS),
    .events = ENCHANT_EVENTS,
    .timers = TIMERS({"enchant.queued", attempt_run_queued}, {"enchant.feed", feed_post}, {"vip.expire", vip_expire},
                     {.name = ARCHIVE_TIMER, .run = archive_old_attempts, .every_ms = DAY_MS}),
    .classes = ENCHANT_CLASSES,
    .subcommands = ENCHANT_TOOLS,
    .tables = TABLES(&GEAR_WORN, &VIPS, &ATTEMPTS, &ATTEMPTS_BY_OWNER, &EDITS, &FEED_LINES, &ARCHIVED_COUNTS),
    .audit = gear_audit,
    .config = &ENCHANT_CONFIG,
    .configure = configure,
    .link = link_mods,
    .state_size = sizeof(Archiver),
    .drain = archive_drain,
    .stop = archive_stop,
    .describe_player = describe,
    .export_player = export_player,
};
