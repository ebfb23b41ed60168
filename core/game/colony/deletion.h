/* The end of a colony. It loses its members at once, and a timer then erases its rows in slices. */
#pragma once

#include "game/colony/room.h"
#include "game/colony/roster.h"

extern const Command DELETION_COMMANDS[];

/* Removes every member, the link and the webhook, and frees the founding. */
Status deletion_begin(Call *call, const Room *room, Roster *roster);
/* The handler of the timer `colony.erase`. */
Status deletion_erase(Call *call);
/* The listener of `colony.raid_began`, which comes to every colony in time. One that has no members is erased. */
Status deletion_check_abandoned(Call *call);
