/* Who a colony's founder is, how that changes, and what they set for it. */
#pragma once

#include "game/colony/room.h"
#include "game/colony/roster.h"

extern const Command FOUNDER_COMMANDS[];
extern const Function FOUNDER_FUNCTIONS[];

/* `call->player` passes the role to that member. */
Status founder_hand_over(Call *call, const Room *room, Roster *roster, const char *member);
/* The listener of `room.entered` and `room.left`. */
Status founder_note_passage(Call *call);
