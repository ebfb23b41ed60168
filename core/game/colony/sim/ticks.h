/* The passing of time. */
#pragma once

#include "game/colony/sim/state.h"

/* One tick. */
void colony_step(Colony *colony);
/* The next tick at which a step does more than count, or INT64_MAX. */
int64_t colony_next_due(const Colony *colony);
/* The same state, bit for bit, as stepping up to `tick`, but it skips from one due tick to the next. */
void colony_skip_to(Colony *colony, int64_t tick);
