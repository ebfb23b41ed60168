/* Golems: their records, income and breeding. The rules are in rules/, and the files here bind them to the host.
 * Each includes only those before it: record, storage, content, then keeper, dex and views, then income, places,
 * holdings, eggs, and last the commands and functions. */
#include "features/looks/looks.h"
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
#include "game/golem/privacy.h"
#include "game/golem/saves.h"
#include "game/golem/schemas.h"
#include "game/golem/state.h"
#include "game/golem/tools.h"
#include "game/golem/views.h"

static void note_recovery(Call *call)
{
    golem_state(call->host)->has_recovered = true;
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

static Status catalog(Call *call)
{
    Dex dex;
    TRY(dex_load(call, call->player, &dex));
    EACH_ENTRY (species, dex.seen)
        looks_add_seen(call, content_look(call, species->key));
    return content_catalog(call);
}

static Status adopt(Call *call)
{
    TRY(holdings_warn(call));
    if (!golem_state(call->host)->has_recovered) {
        call_on_commit(call, note_recovery, NO_CALL_DATA);
        TRY(income_recover(call));
        TRY(places_recover(call));
    }
    return income_adopt(call);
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
    .timers = TIMERS({"breed.hatch", egg_hatch_due}, {INCOME_TIMER, income_revise_more}),
    .classes = GOLEM_CLASSES,
    .subcommands = GOLEM_TOOLS,
    .tables = TABLES(&GOLEM_PEDESTALS, &GOLEM_HANDS, &GOLEM_RESERVATIONS, &GOLEM_CENSUS, &GOLEM_EARNERS, &GOLEM_KEEPERS,
                     &GOLEM_DEXES, &GOLEM_EGGS, &GOLEM_SECRETS, &GOLEM_IMPORTS, &GOLEM_ABSENCES, &GOLEM_INCOME_TERMS,
                     &LEDGER_SUSPENSIONS),
    .audit = golem_audit,
    .config = &GOLEM_CONFIG,
    .configure = configure,
    .link = link_rules,
    .adopt = adopt,
    .state_size = sizeof(GolemState),
    .catalog = catalog,
    .describe_player = collection_describe,
    .forget_player = golem_forget_player,
    .export_player = golem_export_player,
};
