/* A colonist with their whole trip, from which a client derives where they are. */
#pragma once

#include "game/colony/sim/state.h"

Value view_walker(Arena *arena, const Colony *colony, const Colonist *colonist);
