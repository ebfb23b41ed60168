/* The few facts that a HUD shows. Whatever else a screen reads of a colony, it is drawn again every other second while
 * anyone works there. One that reads only these is drawn again when they change. */
#pragma once

#include "game/colony/room_state.h"

/* Makes them the call's result, as a ColonyHeadlines. */
Status headlines_return(Call *call, const Room *room);
/* With these, a screen that is being drawn will be drawn again when what they gave has changed. */
Status headlines_read(Call *call, const Room *room);
int64_t headlines_read_food_missing(Call *call, Room *room);

/* After an input or news, which are all that changes them. */
void headlines_note_changes(Call *call, Room *room, const Colony *before);
/* The food that is missing changes with work too. */
void headlines_note_work(Call *call, Room *room);
