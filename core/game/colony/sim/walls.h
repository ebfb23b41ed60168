/* Walls and gates. They are tiles, as roads are, so they use up none of a colony's buildings. */
#pragma once

#include "game/colony/sim/state.h"

/* The input `wall`. */
Status walls_lay(Arena *arena, Colony *colony, Value input);
/* Sets `*found` if there was any. */
Status walls_lift(Arena *arena, Colony *colony, Area area, bool *found);
/* What mending every broken tile costs. Returns how many there are. */
int32_t walls_mending_cost(const Colony *colony, int32_t cost[MAX_RESOURCES]);
Status walls_mend(Arena *arena, Colony *colony);
