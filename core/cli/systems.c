#include "cli/systems.h"

#include "cli/server.h"
#include "features/actors/actors.h"
#include "features/actors/props.h"
#include "features/assets/assets.h"
#include "features/assets/models.h"
#include "features/backups/backups.h"
#include "features/basics/basics.h"
#include "features/catalog/catalog.h"
#include "features/clock/clock.h"
#include "features/clock/steps.h"
#include "features/credentials/credentials.h"
#include "features/debugging/debugging.h"
#include "features/declarations/declarations.h"
#include "features/economy/economy.h"
#include "features/front_door/front_door.h"
#include "features/http/http.h"
#include "features/items/custody.h"
#include "features/items/inventory.h"
#include "features/items/items.h"
#include "features/items/mailbox.h"
#include "features/items/uniques.h"
#include "features/items/usable.h"
#include "features/logins/invites.h"
#include "features/logins/logins.h"
#include "features/logins/passwords.h"
#include "features/metrics/metrics.h"
#include "features/places/places.h"
#include "features/proxies/proxies.h"
#include "features/reload/reload.h"
#include "features/sanctions/sanctions.h"
#include "features/schedules/schedules.h"
#include "features/schedules/sequences.h"
#include "features/screens/interface.h"
#include "features/screens/screens.h"
#include "features/screens/view.h"
#include "features/status/status.h"
#include "features/storage/storage.h"
#include "features/world/avatars.h"
#include "features/world/reach.h"
#include "features/world/steps.h"
#include "features/world/wear.h"
#include "kernel/lua/budgets.h"
#include "kernel/lua/faults.h"
#include "kernel/lua/runaways.h"
#include "kernel/time/time.h"
#include "kernel/time/timers.h"
#include "kernel/version/overrides.h"
#include "session/accounts.h"
#include "session/actions.h"
#include "session/commands.h"
#include "session/deferred.h"
#include "session/deletion.h"
#include "session/export.h"
#include "session/keys.h"
#include "session/locales.h"
#include "session/roles.h"
#include "session/types.h"

/* Hooks run in this order, and the reference follows it. Work that ends in a reply drains before the sessions. */
static const System *const BUILT_IN[] = {
    &SERVER_SYSTEM,      &SCRIPTS_SYSTEM,
    &FAULTS_SYSTEM,      &RUNAWAYS_SYSTEM,
    &RELOAD_SYSTEM,      &STATUS_SYSTEM,
    &METRICS_SYSTEM,     &ACTIONS_SYSTEM,
    &BACKUPS_SYSTEM,     &ECONOMY_SYSTEM,
    &LOGINS_SYSTEM,      &PASSWORDS_SYSTEM,
    &CREDENTIALS_SYSTEM, &INVITES_SYSTEM,
    &SANCTIONS_SYSTEM,   &COMMANDS_SYSTEM,
    &TYPES_SYSTEM,       &DECLARATIONS_SYSTEM,
    &BASICS_SYSTEM,      &STORAGE_SYSTEM,
    &DEBUGGING_SYSTEM,   &ACCOUNTS_SYSTEM,
    &ROLES_SYSTEM,       &EXPORT_SYSTEM,
    &DELETION_SYSTEM,    &PROXIES_SYSTEM,
    &SESSIONS_SYSTEM,    &KEYS_SYSTEM,
    &DEFERRED_SYSTEM,    &ITEMS_SYSTEM,
    &INVENTORY_SYSTEM,   &USABLE_SYSTEM,
    &UNIQUES_SYSTEM,     &MAILBOX_SYSTEM,
    &VAULTS_SYSTEM,      &TIME_SYSTEM,
    &CLOCK_SYSTEM,       &CLOCK_STEPS_SYSTEM,
    &TIMERS_SYSTEM,      &SCHEDULES_SYSTEM,
    &SEQUENCES_SYSTEM,   &OUTBOX_SYSTEM,
    &HTTP_SYSTEM,        &ROOMS_SYSTEM,
    &STEPS_SYSTEM,       &AVATARS_SYSTEM,
    &COOLDOWNS_SYSTEM,   &WEAR_SYSTEM,
    &PLACES_SYSTEM,      &ACTORS_SYSTEM,
    &PROPS_SYSTEM,       &LOOKS_SYSTEM,
    &MODELS_SYSTEM,      &ASSETS_SYSTEM,
    &LOCALES_SYSTEM,     &CATALOG_SYSTEM,
    &FRONT_DOOR_SYSTEM,  &OVERRIDES_SYSTEM,
    &INTERFACE_SYSTEM,   &SCREENS_SYSTEM,
    &WIDGETS_SYSTEM,     NULL,
};

Setup setup_with_systems(Arena *arena, const System *const *game)
{
    size_t count = 0;
    while (game[count])
        count++;
    const System **all = ARENA_ARRAY(arena, const System *, COUNT_OF(BUILT_IN) + count), **next = all;
    EACH_SYSTEM (system, BUILT_IN)
        *next++ = system;
    EACH_SYSTEM (system, game)
        *next++ = system;
    return (Setup){.systems = all, .game_systems = game};
}
