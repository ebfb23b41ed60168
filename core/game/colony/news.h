/* The events that scripts hear about colonies. */
#pragma once

#include "game/colony/room_state.h"

extern const Event COLONY_EVENTS[];

/* Emits "colony.NAME" with `fields`, the colony, its time, and `call->player` if there is one. */
Status news_tell(Call *call, const Room *room, const char *name, Value fields);
/* Takes the simulation's news, and emits each. */
Status news_emit(Call *call, const Room *room, Colony *colony);
