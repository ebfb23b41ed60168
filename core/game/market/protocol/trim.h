/* Removes old outcomes from a store that holds both a home and its embedded exchange. Every backup of it has both
 * sides as of one moment, so no restore needs them. On a shared exchange each side is the other's backup, and nothing
 * is removed. */
#pragma once

#include "game/market/protocol/home.h"

extern const Table TRIMMED; /* "" → Trimmed */

typedef struct Trimmed {
    int64_t through;  /* the journal has been gone through as far as this number */
    int64_t count;    /* of outcomes removed */
    Total paid, fees; /* in the sales among them, which the books still count */
} Trimmed;

Status trimmed_load(Tx *tx, Trimmed *trimmed);

typedef struct Trimming {
    Home *home;
    int64_t before_ms; /* outcomes older than this go */
    int64_t last;      /* the last number in the journal to look at */
    /* For whatever else is kept by an outcome's number. */
    Status (*forget)(Home *home, const Outcome *outcome, int64_t number);
    /* Gives the number of a listing in the journal. */
    Status (*number_of)(Home *home, const Outcome *listed, int64_t *number);
} Trimming;

/* Does a slice of the work. */
Status trim_outcomes(const Trimming *trimming, bool *more);
/* Removes the provenance of a golem that is gone and has no outcome left. */
Status trim_provenance(Home *home, const char *uid);
