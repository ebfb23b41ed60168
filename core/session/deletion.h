/* Deleting an account. Each system erases its own part, in its `forget_player` hook. */
#pragma once

#include "kernel/host.h"

extern const System DELETION_SYSTEM;

/* Refuses with `last_admin`, or as any system does. `reason` is one of the LOGOUT_ codes. */
Status account_delete(Call *call, const char *player, const char *reason);
