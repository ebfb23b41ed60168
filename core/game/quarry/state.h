/* The state of an instance of the quarry. It is volatile: who has which base, the damage to rocks and the thefts under
 * way end with the process, while everything of value is in the store. */
#pragma once

#include "game/quarry/rules/layout.h"
#include "kernel/host.h"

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
