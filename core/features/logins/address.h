/* Where a request comes from. */
#pragma once

#include "kernel/host.h"

/* No IP address is stored for longer. */
#define ADDRESS_LIFETIME_MS (30 * DAY_MS)

/* The address that limits count by, or NULL with --dev, which lifts them. */
const char *client_address(Arena *arena, const Host *host, HttpRequest *request);
