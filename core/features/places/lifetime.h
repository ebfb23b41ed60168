/* How the rooms of a place begin and end: opened by key or for whoever comes, loaded, and closed. */
#pragma once

#include "features/places/instance.h"

extern const RoomKind PLACE_ROOM;
extern const Function PLACE_LIFETIME_FUNCTIONS[];

/* The Room that a script has passed as this argument, which must be an instance of a place, and its kind. */
Status place_argument(Call *call, const char *name, Room **room, const PlaceKind **kind);
bool place_is_full(const Room *room, const PlaceKind *kind);
