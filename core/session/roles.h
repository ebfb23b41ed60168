/* Roles: names that admins give to players, and that commands and screens can ask for. An admin has them all. */
#pragma once

#include "kernel/host.h"

extern const System ROLES_SYSTEM;

Status role_held(Call *call, const char *player, const char *role, bool *held);
/* Refuses with `forbidden`. */
Status role_require(Call *call, const char *player, const char *role);
/* Refuses with `outranked`: only the command line can act against an admin, and only an admin against a moderator. */
Status role_require_above(Call *call, const char *player);
/* Adds a `warning` to the result if the role looks like a typo. It cannot be refused, since a handler may ask for any
 * name with Player:has_role. */
Status role_warn_if_unknown(Call *call, const char *role);
