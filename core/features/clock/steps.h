/* Watches for steps of the system clock, adopts those that last, and tells the admin of each. The rule is in
 * base/game_clock.h. */
#pragma once

#include "kernel/host.h"

extern const System CLOCK_STEPS_SYSTEM;

/* For `server.status`. */
Value clock_steps_describe(Arena *arena, const Host *host);
