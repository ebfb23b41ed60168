/* Props: things that mods place in a room, and that players use with E. They are stored beside the room, and its
 * simulation knows nothing of them. One whose mod is gone is hidden, and keeps its ground. */
#pragma once

#include "features/world/rooms.h"

enum { PROPS_MAX_PER_ROOM = 128 };

extern const System PROPS_SYSTEM;

/* Gives the first prop that covers any of these tiles, or null. */
Status prop_at(Call *call, const Room *room, int64_t x, int64_t y, int64_t width, int64_t height, Value *prop);
