#include "host/system.h"

#include "host/admin/actions.h"
#include "host/admin/backups.h"
#include "host/admin/economy.h"
#include "host/admin/metrics.h"
#include "host/admin/status.h"
#include "host/content/catalog.h"
#include "host/content/inventory.h"
#include "host/content/items.h"
#include "host/content/locales.h"
#include "host/content/mailbox.h"
#include "host/content/models.h"
#include "host/lua/basics.h"
#include "host/lua/budgets.h"
#include "host/lua/faults.h"
#include "host/lua/http.h"
#include "host/lua/runaways.h"
#include "host/lua/storage.h"
#include "host/lua/types.h"
#include "host/players/accounts.h"
#include "host/players/credentials.h"
#include "host/players/invites.h"
#include "host/players/logins.h"
#include "host/players/passwords.h"
#include "host/players/roles.h"
#include "host/players/sanctions.h"
#include "host/screen/interface.h"
#include "host/screen/screens.h"
#include "host/screen/view.h"
#include "host/time/schedules.h"
#include "host/time/time.h"
#include "host/time/timers.h"
#include "host/version/reload.h"
#include "host/wire/commands.h"
#include "host/wire/deferred.h"
#include "host/wire/keys.h"
#include "host/wire/server.h"
#include "host/world/avatars.h"
#include "host/world/props.h"
#include "host/world/wear.h"

/* Hooks run in this order, and the reference follows it. Work that ends in a reply drains before the sessions. */
static const System *const BUILT_IN[] = {
    &SERVER_SYSTEM,      &SCRIPTS_SYSTEM,   &FAULTS_SYSTEM,    &RUNAWAYS_SYSTEM,
    &RELOAD_SYSTEM,      &STATUS_SYSTEM,    &METRICS_SYSTEM,   &ACTIONS_SYSTEM,
    &BACKUPS_SYSTEM,     &ECONOMY_SYSTEM,   &LOGINS_SYSTEM,    &PASSWORDS_SYSTEM,
    &CREDENTIALS_SYSTEM, &INVITES_SYSTEM,   &SANCTIONS_SYSTEM, &COMMANDS_SYSTEM,
    &TYPES_SYSTEM,       &BASICS_SYSTEM,    &STORAGE_SYSTEM,   &ACCOUNTS_SYSTEM,
    &ROLES_SYSTEM,       &SESSIONS_SYSTEM,  &KEYS_SYSTEM,      &DEFERRED_SYSTEM,
    &ITEMS_SYSTEM,       &INVENTORY_SYSTEM, &MAILBOX_SYSTEM,   &TIME_SYSTEM,
    &TIMERS_SYSTEM,      &SCHEDULES_SYSTEM, &OUTBOX_SYSTEM,    &HTTP_SYSTEM,
    &ROOMS_SYSTEM,       &AVATARS_SYSTEM,   &WEAR_SYSTEM,      &PROPS_SYSTEM,
    &LOOKS_SYSTEM,       &MODELS_SYSTEM,    &LOCALES_SYSTEM,   &CATALOG_SYSTEM,
    &INTERFACE_SYSTEM,   &SCREENS_SYSTEM,   &WIDGETS_SYSTEM,   NULL,
};

const System *const *systems_join(Arena *arena, const System *const *game)
{
    size_t count = 0;
    while (game[count])
        count++;
    const System **all = ARENA_ARRAY(arena, const System *, COUNT_OF(BUILT_IN) + count), **next = all;
    EACH_SYSTEM (system, BUILT_IN)
        *next++ = system;
    EACH_SYSTEM (system, game)
        *next++ = system;
    return all;
}

bool system_is_built_in(const System *wanted)
{
    EACH_SYSTEM (system, BUILT_IN)
        if (system == wanted)
            return true;
    return false;
}
