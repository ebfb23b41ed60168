/* The goblins' ways across the map, and what they do along them.
 *
 * Each wave has a route from its origin to the door, and each wrecker one to its target. Routes follow from the map as
 * it was when the battle began, so a wall that falls is only a Dent until the battle is over. */
#pragma once

#include "game/colony/sim/state.h"

/* Draws where a wave comes from. */
int32_t march_choose_origin(Colony *colony);
/* Gives each wrecker a building to go for: a tower if there is one, and then the nearest to its origin. */
void march_choose_targets(Colony *colony);
/* Rebuilds the routes from the origins and targets. */
void march_find_routes(Colony *colony);
/* Takes a goblin through this tick. */
void march_move(Colony *colony, Goblin *goblin);

/* NONE while it is not on the map. */
int32_t march_tile(const Colony *colony, const Goblin *goblin);
/* Whether a wall or gate there is broken, in this battle or before. */
bool march_is_breached(const Colony *colony, int32_t tile);
void march_wound(Goblin *goblin, int64_t damage);
