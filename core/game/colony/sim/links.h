/* Works out which belts, depot and boost each building has, and the walks that follow from them. */
#pragma once

#include "game/colony/sim/state.h"

/* After ways_rebuild. It also counts what is on its way to the Mill, and what each belt has been promised. */
void links_rebuild(Colony *colony);
