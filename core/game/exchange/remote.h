/* Runs a procedure on rows that are far away, without holding a lock while anything travels. Pure.
 *
 * A run reads what has been fetched, and notes what has not. Then all that it has wanted is fetched, as one snapshot,
 * and it runs again. Once a run has missed nothing, its writes are sent with a digest of what it read. The database
 * applies them if those rows are unchanged, and otherwise sends the new ones for another run. `gristmill.step` in
 * migrations.c is the other half. */
#pragma once

#include "base/map.h"
#include "game/exchange/shared.h"

/* Start with `{procedure, args}`, which must last, and end with remote_free. */
typedef struct Remote {
    Procedure procedure;
    Value args;
    /* Once it has ended. */
    Status status;
    Value result;

    Arena arena; /* of the latest run */
    Map ranges;  /* each that any run has read, as JSON → its rows, or NULL until they are fetched */
    Map written; /* whole key → row */
    const char *digest, *incarnation;
    int64_t now_ms; /* the database's, at the latest fetch; 0 before the first */
    bool missed;
} Remote;

/* `answer` is the database's JSON for the last step, or NULL at first. Gives the JSON of the next step, which lasts
 * until the next call, or NULL once it has ended. */
const char *remote_advance(Remote *remote, const char *answer);
void remote_free(Remote *remote);
