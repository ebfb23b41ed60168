/* Members in a raid. Where they stand is the host's business and is never stored, so the simulation is only told of
 * each strike, with the fighter's attack and defence, and of whom each swing has caught. */
#pragma once

#include "features/world/rooms.h"

extern const Command FIGHT_COMMANDS[];
extern const Table COLONY_GEAR;

/* Gives the input for each swing that is due. */
Status fight_land_swings(Call *call, Room *room);
/* What `source`, such as a mod or a system, adds to a player's attack and defence from now on. */
Status fight_set_bonus(Call *call, const char *player, const char *source, int64_t attack, int64_t defence);
