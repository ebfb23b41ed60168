/* The quarry as a kind of room, and where a player is in it. */
#pragma once

#include "features/world/avatars.h"
#include "game/quarry/state.h"

extern const RoomKind QUARRY_ROOM;

/* A player in the quarry. Change `quarry` and `seat` only after room_change. */
typedef struct Stand {
    Avatar *avatar;
    Room *room;
    Quarry *quarry;
    Seat *seat;
    int64_t base;
} Stand;

/* False if they are not in the quarry. */
bool quarry_find(const Host *host, const char *player, Stand *stand);
/* The caller. Refuses with `not_in_room`. */
Status quarry_require(Call *call, Stand *stand);
/* The base that a player has there, or with "" the first that is free; 0 if there is none. */
int64_t quarry_base_of(const Quarry *quarry, const char *player);
/* Refuses with `too_far`. */
Status quarry_reach(Call *call, const Stand *stand, Plot plot);
/* Tells their instance what that player's base is like, if they are in the quarry. */
Status quarry_tell_base_of(Call *call, const char *player);
