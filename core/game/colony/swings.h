/* Whom a goblin's swing catches. Where members stand is the host's business and is never stored, so the simulation is
 * told by an input. */
#pragma once

#include "features/world/avatars.h"
#include "game/colony/room_state.h"

/* In tiles, to the middle of `tile`. */
double swings_distance(const Call *call, const Avatar *avatar, int32_t tile);
/* The fields of the input `swing` for that goblin, or null unless its swing is due and someone is there. */
Value swings_due(const Call *call, const Room *room, int32_t slot);
