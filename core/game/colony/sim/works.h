/* The inputs that change the map. None is taken during a battle. */
#pragma once

#include "game/colony/sim/state.h"

Status works_build(Arena *arena, Colony *colony, Value input);
Status works_pave(Arena *arena, Colony *colony, Value input);
Status works_demolish(Arena *arena, Colony *colony, Value input);
Status works_repair(Arena *arena, Colony *colony, Value input);
Status works_upgrade(Arena *arena, Colony *colony, Value input);

/* For belts.c and walls.c. */

/* Refuses unless that kind can be built now, and `suits` the input. */
Status works_check_kind(Arena *arena, const Colony *colony, int32_t kind, bool suits);
Status works_refuse_blocked(Arena *arena);
/* At the input's `x` and `y`. */
Area works_area_in(Value input, int32_t width, int32_t height);
/* Sets `*found` if there was any. */
Status works_lift_roads(Arena *arena, Colony *colony, Area area, bool *found);
