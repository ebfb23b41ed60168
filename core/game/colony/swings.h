/* Whom a goblin attacks, and whom its blow catches. Where members stand is the host's business and is never stored, so
 * the simulation is told by the inputs `aim` and `swing`. */
#pragma once

#include "features/world/avatars.h"
#include "game/colony/room_state.h"

/* In tiles, to the middle of `tile`. */
double swings_distance(const Call *call, const Avatar *avatar, int32_t tile);
/* The input that is due from that goblin, with its `type`, or null. */
Status swings_due(const Call *call, const Room *room, int32_t slot, Value *input);
