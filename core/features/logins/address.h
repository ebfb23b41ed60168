/* Where a request comes from. */
#pragma once

#include "kernel/host.h"

/* The address that limits count by, or NULL with --dev, which lifts them. */
const char *client_address(Arena *arena, const Host *host, HttpRequest *request);
