/* What clients are shown of a colony's walls, belts, depots and caravan. */
#pragma once

#include "game/colony/sim/state.h"

/* Adds each field of `colony.changed` that differs from `old`, or all of them if that is NULL. `built` says that the
 * buildings or roads differ. */
void view_add_works(Arena *arena, Value *changes, const Colony *colony, const Colony *old, bool built);
