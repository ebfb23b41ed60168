/* A raid. Goblins march to the Mill's door, loot it and run back, under the towers' arrows. That alone is the
 * auto-battle; members who are there add their strikes as inputs. The colony wins unless too many get away. When their
 * chief falls, the looters who have no loot yet flee without it. */
#pragma once

#include "game/colony/sim/state.h"

int32_t battle_size(const Colony *colony);
/* Of goblin `number`, from 1, in a band of that size, with its health at this colony's level. */
GoblinKind battle_goblin_kind(const Colony *colony, int32_t number, int32_t size);
void battle_begin(Colony *colony);
/* Each tick until it returns false. */
bool battle_step(Colony *colony);
