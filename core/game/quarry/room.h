/* An instance of the quarry. It is volatile: who sits where, the rocks' wounds and the thefts' clocks end with the
 * process, while everything of value is in the store. */
#pragma once

#include "features/world/avatars.h"
#include "game/quarry/rules/layout.h"

extern const RoomKind QUARRY_ROOM;
/* Has no rows. It names, for screens, the thefts in a room. */
extern const Table QUARRY_THEFTS;

typedef struct Theft {
    char golem[ID_SIZE], owner[ID_SIZE]; /* empty when there is none */
    bool carrying;                       /* or else still holding at the pedestal */
    int64_t base, pedestal, from_ms, until_ms;
} Theft;

typedef struct Seat {
    char player[ID_SIZE]; /* empty when free */
    Theft theft;          /* by this player */
} Seat;

typedef struct Rock {
    int64_t damage;
    int64_t back_ms; /* 0 unless it is broken */
} Rock;

typedef struct Quarry {
    Seat seats[BASES]; /* base 1's first */
    Rock rocks[ROCKS];
} Quarry;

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
