/* The members in a raid. Where they stand is outside the simulation, so whom a goblin attacks, and whether the blow
 * lands, are inputs too. */
#pragma once

#include "game/colony/sim/state.h"

/* Whether it would attack a member in its reach now, unprovoked. */
bool fighters_is_eager(const Colony *colony, const Goblin *goblin);
bool fighters_is_down(const Colony *colony, const char *player);

/* The inputs `strike`, `aim` and `swing`. */
Status fighters_strike(Arena *arena, Colony *colony, Value input);
Status fighters_aim(Arena *arena, Colony *colony, Value input);
Status fighters_swing(Arena *arena, Colony *colony, Value input);
