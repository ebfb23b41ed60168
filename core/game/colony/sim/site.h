/* What building, paving, walling and laying a belt have in common. */
#pragma once

#include "game/colony/sim/state.h"

Status site_check_peace(Arena *arena, const Colony *colony);
Status site_check_level(Arena *arena, const Colony *colony, int32_t level);
/* Refuses unless that kind can be built now, and `suits` the input. */
Status site_check_kind(Arena *arena, const Colony *colony, int32_t kind, bool suits);
Status site_refuse_blocked(Arena *arena);
/* At the input's `x` and `y`. */
Area site_area_in(Value input, int32_t width, int32_t height);
/* Sets `*found` if there was any. */
Status site_lift_roads(Arena *arena, Colony *colony, Area area, bool *found);
