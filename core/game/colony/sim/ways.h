/* Pathfinding. Every trip starts or ends at the Mill's door, so one field of distances from there serves them all, and
 * a path is the way down it. */
#pragma once

#include "game/colony/sim/state.h"

#define UNREACHABLE INT32_MAX

/* Where things are, which is all that colony_is_free needs. */
void ways_index(Colony *colony);
/* That, and the distances and all that follows from them. */
void ways_rebuild(Colony *colony);

/* The next tile towards the door, from a reachable tile that is not the door. */
int32_t ways_downhill(const Colony *colony, int32_t tile);
/* The first tile on the way from `tile` to the door that is no further than `distance`. */
int32_t ways_within(const Colony *colony, int32_t tile, int64_t distance);
int32_t ways_nearest_reachable(const Colony *colony, int32_t tile);
