/* The `town` preset: a colony of 50 that feeds and defends itself, built by inputs under the shipped kinds' names. */
#pragma once

#include "game/colony/sim/state.h"

/* For a colony that has just been founded. */
Status town_build(Arena *arena, Colony *colony);
/* Where it would put another of those. */
Area town_site(const Colony *colony, const BuildingKind *kind);
