/* Roles: names that admins give to players, and that commands and screens can ask for. An admin has them all. */
#pragma once

#include "kernel/host.h"

extern const System ROLES_SYSTEM;

Status role_held(Call *call, const char *player, const char *role, bool *held);
/* Refuses with `forbidden`. */
Status role_require(Call *call, const char *player, const char *role);
/* Refuses with `outranked`: only the command line can act against an admin, and only an admin against a moderator. */
Status role_require_above(Call *call, const char *player);
/* Refuses with `last_admin` if `player` is an admin, and no other could log in. */
Status role_require_another_admin(Call *call, const char *player);
/* For a command that gives out its argument `role`. Refuses with `unknown_role` if nothing asks for that role but
 * something asks for one nearly like it, unless the argument `new` is set. Any other unknown role adds a `warning` to
 * the result, since a mod may work out the name that it gives to Player:has_role. */
Status role_check_argument(Call *call);

// clang-format off
#define NEW_ROLE_FIELD {"new", SCHEMA_BOOL, "The role is meant, though it looks like a typo of another.", .optional = true}
// clang-format on
