/* A connection to PostgreSQL. What waits for the network here has a deadline: call it on a worker or from
 * a subcommand. Failures are `exchange_down`, with the database's own reason. */
#pragma once

#include "base/rng.h"
#include "game/exchange/shared.h"

#include <stdatomic.h>

enum { DATABASE_TIMEOUT_MS = 10000, DATABASE_LEAST_VERSION = 13 };

/* Start with the first two or three fields. */
typedef struct Database {
    const char *url;
    int timeout_ms;               /* for each statement. Each host in the URL gets half of it to connect */
    const atomic_bool *cancelled; /* another thread sets it to end a statement early */

    struct pg_conn *connection;
    char session[ID_SIZE]; /* see join.h */
} Database;

/* False too for one in which libpq would take part of the password for a host, and so quote it in its errors. */
bool database_url_is_sound(const char *url);
/* What last went wrong, on one line. */
const char *database_trouble(Arena *arena, const Database *database);

/* To the first host of the URL that takes writes. Close it whatever comes of this. */
Status database_connect(Arena *arena, Database *database);
void database_close(Database *database);

/* One statement, with `parameter` as $1 unless that is NULL. Gives its first field, or "". A lock that was not granted
 * in time fails with `locked_out`. */
Status database_ask(Arena *arena, Database *database, const char *sql, const char *parameter, const char **first);
/* Any number of statements. */
Status database_do(Arena *arena, Database *database, const char *sql);
/* Runs a procedure to its end. */
Status database_run(Arena *arena, Database *database, Procedure procedure, Value args, Value *result);
