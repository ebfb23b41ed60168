/* Actors: whatever mods put in a room, from a statue to a monster. Lua says what they are and what happens, and this
 * system does all that runs in every step.
 *
 *     orders.c → motion.c → senses.c → edges.c, which calls the mod → replication.c
 */
#pragma once

#include "features/actors/actor.h"

/* After the room's map has changed: moves the players and walkers who stand in something solid or beyond the edge. */
Status actors_unstick(Call *call, Room *room);
