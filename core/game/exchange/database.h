/* The exchange's schema in PostgreSQL, and connecting to it. All but the first of these wait for the network: call
 * them on a worker or from a subcommand. */
#pragma once

#include "game/exchange/shared.h"

typedef struct pg_conn Database;

/* Takes one step of a Remote as $1. */
#define DATABASE_STEP "select gristmill.step($1)"

bool database_url_is_sound(const char *url);
/* The first line of what last went wrong. */
const char *database_trouble(Arena *arena, const Database *database);

/* For a server: brings the schema up to date, claims the id for as long as the connection lasts, and listens for
 * commits. Fails with `id_in_use` or `exchange_down`. Close `*database` whatever comes of it. */
Status database_join(Arena *arena, const char *url, const char *server, Database **database);
/* For a reader: one unchanging snapshot. Close it likewise. */
Status database_snapshot(Arena *arena, const char *url, Database **database);
/* Runs a procedure to its end. */
Status database_run(Arena *arena, Database *database, Procedure procedure, Value args, Value *result);
void database_close(Database *database);
