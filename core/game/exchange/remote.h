/* Runs a procedure on rows that are far away, without holding a lock while anything travels. Pure.
 *
 * A run reads what has been fetched, and notes what has not. Then that is fetched, and it runs again. Once a run has
 * missed nothing, its writes are sent with the version of each row that it read, and a digest of the ranges that it
 * scanned. The database applies them if all of that is unchanged, and otherwise sends what has changed for another run.
 * A run that only reads is checked in the same way, unless one step has fetched or checked all that it read.
 * `gristmill.step` in migrations.c is the other half. */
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

    Arena fetched; /* of the database's answers */
    Map rows;      /* whole key → a KnownRow, for each that any run has got */
    Map ranges;    /* each that any run has scanned, as JSON → its rows, or NULL until they are fetched */
    Map hints;     /* the same, for those that are fetched once and never checked */
    const char *digest, *incarnation;
    int64_t now_ms;   /* the database's, at the latest step; 0 before the first */
    int64_t steps;    /* that have been answered */
    bool is_outdated; /* the schema is an earlier release's, which can only be read, and knows only of ranges */

    /* Of the latest run. */
    Arena arena;
    Map written;     /* whole key → row */
    size_t known;    /* how many fetched rows it has got */
    bool missed;     /* something has yet to be fetched */
    bool unverified; /* it has got a row that the latest step did not ask about */
} Remote;

/* `answer` is the database's JSON for the last step, or NULL at first. Gives the JSON of the next step, which lasts
 * until the next call, or NULL once it has ended. */
const char *remote_advance(Remote *remote, const char *answer);
void remote_free(Remote *remote);
