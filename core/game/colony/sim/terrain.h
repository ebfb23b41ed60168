/* Lays out a new colony's map from its generator. */
#pragma once

#include "game/colony/sim/state.h"

enum { MAX_NODE_DISTANCE = 28 };

/* The rules are in force, and have a Mill. `counts` maps kinds of node to how many, MAX_NODES in all at most. */
void terrain_generate(Colony *colony, Value counts);
/* Plants each kind of node that the map has none of, as far as there is room. `nodes` is that part of the rules, where
 * each has its `count` and its least `distance` from the Mill. It draws on the seed alone, and not on the generator. */
void terrain_plant_missing(Colony *colony, Value nodes);
