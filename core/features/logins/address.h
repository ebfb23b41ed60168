/* How long a system may keep a player's IP address. */
#pragma once

#include "kernel/host.h"

/* No IP address is stored for longer. */
#define ADDRESS_LIFETIME_MS (30 * DAY_MS)
