/* Lays out a new colony's map from its generator. */
#pragma once

#include "game/colony/sim/state.h"

/* The rules are in force, and have a Mill. `counts` maps kinds of node to how many, MAX_NODES in all at most. */
void terrain_generate(Colony *colony, Value counts);
