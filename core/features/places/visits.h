/* Players in places: entering, coming back after a lost connection, and what their kind of place hears of them. */
#pragma once

#include "features/places/instance.h"

extern const Function PLACE_VISIT_FUNCTIONS[];
extern const Listener PLACE_LISTENERS[];

/* The `place.map` event, to one player or with NULL to all who are there. */
Status place_send_map(Call *call, const Room *room, const PlaceKind *kind, const char *player);
/* Its kind's, with what scripts have changed. */
Value place_sky(Arena *arena, const Room *room, const PlaceKind *kind);
