/* Getting into a colony's room, and being there. */
#pragma once

#include "features/world/avatars.h"
#include "game/colony/room.h"
#include "game/colony/roster.h"

typedef struct Here {
    Avatar *avatar;
    Room *room;
    const Colony *colony;
} Here;

/* The caller's colony, brought up to now. Refuses with `not_in_room`. */
Status presence_here(Call *call, Here *here);
/* Puts `call->player` in an open room, and describes it. If it is behind, the reply waits until it has caught up. */
Status presence_enter(Call *call, Room *room);
/* The same, but only describes it. */
Status presence_show(Call *call, Room *room);
/* The handler of the timer `colony.answer`. */
Status presence_answer(Call *call);
/* The same as presence_here, with its roster. Refuses with `not_founder`. */
Status presence_as_founder(Call *call, Here *here, Roster *roster);
/* If that player is in the room, they are sent out of it. */
Status presence_evict(Call *call, const Room *room, const char *player);
/* Tells those who are there of the roster. */
Status presence_tell_members(Call *call, const Room *room, const Roster *roster);
