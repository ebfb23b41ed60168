/* The town that `visitor preview` writes for. */
#pragma once

#include "kernel/host.h"

/* Founds it, and lets it live for `age` ms on the host's frozen clock. `options` also has its `language`. It has no
 * tavern, so nobody comes unasked. */
Status sample_found(Arena *arena, Host *host, Value options, const char **colony);
