/* The passing of time. Both ways give the same state, bit for bit. Take the news before going on. */
#pragma once

#include "game/colony/sim/state.h"

/* One tick. */
void colony_step(Colony *colony);
/* The first tick at which a step may do more than count. */
int64_t colony_next_due(const Colony *colony);
/* Steps only at the ticks where something is due. It stops at `tick`, or sooner: at the first tick that has news, or
 * once it has taken `most_steps`. */
void colony_skip(Colony *colony, int64_t tick, int64_t most_steps);
/* All the way, dropping the news. */
void colony_skip_to(Colony *colony, int64_t tick);
/* Works out all that is not stored. */
void colony_derive(Colony *colony);
