/* Newcomers: who they are, and moving them in. */
#pragma once

#include "game/colony/sim/state.h"

/* From the fields of a `recruit` or `visit` input. */
Nature people_nature(const Colony *colony, Value input);
Person people_person(Value input);

bool people_have_a_free_bed(const Colony *colony);
/* There must be one. */
void people_move_in(Colony *colony, int32_t id, Nature nature, const Person *person);

/* The input. */
Status people_recruit(Arena *arena, Colony *colony, Value input);
