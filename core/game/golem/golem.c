/* Golems: their records, income and breeding. The rules are in rules/, and the files here bind them to the host.
 * Each includes only those before it: record, storage, content, then keeper, dex and views, then income, places,
 * holdings, eggs, and last the commands and functions. */
#include "game/golem/api.h"
#include "game/golem/checks.h"
#include "game/golem/collection.h"
#include "game/golem/content.h"
#include "game/golem/dex.h"
#include "game/golem/drop_events.h"
#include "game/golem/eggs.h"
#include "game/golem/holdings.h"
#include "game/golem/income.h"
#include "game/golem/keeper.h"
#include "game/golem/places.h"
#include "game/golem/saves.h"
#include "game/golem/schemas.h"
#include "game/golem/tools.h"
#include "game/golem/views.h"

extern const System GOLEM_SYSTEM;

static bool *has_recovered(const Host *host)
{
    return host_state(host, &GOLEM_SYSTEM);
}

static void note_recovery(Call *call)
{
    *has_recovered(call->host) = true;
}

static Status configure(Call *call)
{
    TRY(content_configure(call));
    return holdings_define_items(call);
}

static Status link_rules(Call *call)
{
    TRY(content_link(call));
    if (golem_rules(call->version))
        drop_events_check(call, golem_rules(call->version));
    return OK;
}

static Status adopt(Call *call)
{
    TRY(holdings_warn(call));
    if (*has_recovered(call->host))
        return income_adopt(call);
    call_on_commit(call, note_recovery, NULL);
    TRY(income_recover(call));
    return places_recover(call);
}

const System GOLEM_SYSTEM = {
    "golem",
    "A golem is in exactly one place at a time. [Golems](golems.md) has the rules. To forbid breeding or dissolving, "
    "use `gm.before` on the command.",
    .commands = COMMAND_LISTS(COLLECTION_COMMANDS, EGG_COMMANDS, SAVE_COMMANDS),
    .functions = FUNCTION_LISTS(CONTENT_FUNCTIONS, DROP_EVENT_FUNCTIONS, GOLEM_FUNCTIONS),
    .events = GOLEM_EVENTS,
    .listeners = LISTENERS({"player.joined", income_follow}, {"player.left", income_follow},
                           {"room.entered", income_follow}, {"room.left", income_follow}),
    .timers = TIMERS({"breed.hatch", egg_hatch_due}),
    .classes = GOLEM_CLASSES,
    .subcommands = GOLEM_TOOLS,
    .tables = TABLES(&GOLEM_PEDESTALS, &GOLEM_HANDS, &GOLEM_RESERVATIONS, &GOLEM_CENSUS, &GOLEM_EARNERS, &GOLEM_KEEPERS,
                     &GOLEM_DEXES, &GOLEM_EGGS, &GOLEM_SECRETS, &GOLEM_IMPORTS),
    .audit = golem_audit,
    .config = &GOLEM_CONFIG,
    .configure = configure,
    .link = link_rules,
    .adopt = adopt,
    .state_size = sizeof(bool),
    .catalog = content_catalog,
    .describe_player = collection_describe,
};
