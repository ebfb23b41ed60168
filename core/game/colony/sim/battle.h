/* A raid. Goblins march to the Mill's door, loot it and run back, under the towers' arrows. That alone is the
 * auto-battle; members who are there add their strikes as inputs. The colony wins unless too many get away. */
#pragma once

#include "game/colony/sim/state.h"

int32_t battle_size(const Colony *colony);
void battle_begin(Colony *colony);
/* Each tick until it returns false. */
bool battle_step(Colony *colony);
/* Rebuilds the goblins' routes from their origins. */
void battle_find_routes(Colony *colony);
/* NONE while it is not on the map. */
int32_t battle_goblin_tile(const Colony *colony, const Goblin *goblin);

/* The inputs `strike` and `swing`. */
Status battle_strike(Arena *arena, Colony *colony, Value input);
Status battle_swing(Arena *arena, Colony *colony, Value input);
