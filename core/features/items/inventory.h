/* Giving to players and taking from them: for systems, mods and admins. */
#pragma once

#include "kernel/host.h"

extern const System INVENTORY_SYSTEM;

/* Mints to the player. What they cannot hold waits in their mailbox. */
Status inventory_give(Call *call, const char *player, const char *item, int64_t count, const char *faucet);
/* Undoes that as far as it can, the mailbox first. `*count` is left at what they no longer had. */
Status inventory_take_back(Call *call, const char *player, const char *item, int64_t *count, const char *sink);
