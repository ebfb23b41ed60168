/* Newcomers: who they are, and moving them in. */
#pragma once

#include "game/colony/sim/state.h"

/* From the fields of a `recruit` or `visit` input. */
Nature people_nature(const Colony *colony, Value input);
Person people_person(Value input);

/* Of whoever has that slot, or had it last. */
const char *people_name(const Colony *colony, int64_t slot);
void people_read(const Colony *colony, const Colonist *colonist, Person *person);
/* For a slot that is being taken. */
void people_write(Colony *colony, int32_t slot, const Person *person);
/* Looks their quirk up among their traits. Of several, the last counts. */
void people_find_quirk(const Colony *colony, Colonist *colonist);

bool people_have_a_free_bed(const Colony *colony);
/* There must be one. */
void people_move_in(Colony *colony, int32_t id, Nature nature, const Person *person);

/* The input. */
Status people_recruit(Arena *arena, Colony *colony, Value input);
