/* A colonist's round: at the door they hand in what they carry, eat, take what the work needs, and set out again.
 * haulage.h has the rounds that do without the door. */
#pragma once

#include "game/colony/sim/state.h"

/* For each colonist who is due at this tick. It goes on to those of later ticks up to `last`, for as long as nothing
 * else is due and there is no news. Returns how many ticks it has seen to, which is at most `most_steps`. */
int64_t trips_run(Colony *colony, int64_t last, int64_t most_steps);
/* Where they are now. */
int32_t trips_tile(const Colony *colony, const Colonist *colonist);
/* After the map has changed; `tiles` is where each was before it. Whoever can goes on. Anyone else walks home, from the
 * nearest open ground if they were built over or walled in, and what they took is back in the Mill. */
void trips_replan(Colony *colony, const int32_t tiles[MAX_COLONISTS]);
