/* How a server takes its place on a shared exchange. This waits for the network.
 *
 * A server's id is a lock that its session holds, and wake-ups come by LISTEN, so it needs a session of its own. It
 * marks that session with `database->session`, and every step checks the mark. */
#pragma once

#include "game/exchange/database.h"

/* Takes one step of a Remote as $1, and the mark as $2. It gives no row in any other session. */
#define JOIN_STEP "select gristmill.step($1) where current_setting('gristmill.session', true) = $2"
#define JOIN_POOLED                                                                                                    \
    "a connection pooler shares this session with other clients, so two copies of one server could both trade; "       \
    "connect to PostgreSQL itself, or give this database pool_mode=session"

/* Marks the session of a connected database. Fails with JOIN_POOLED as its message unless that is its own. */
Status join_mark_session(Arena *arena, Database *database);
/* Connects, brings the schema up to date, claims the id for as long as the connection lasts, and listens for commits.
 * Fails with `id_in_use` or `exchange_down`. Close the database whatever comes of it. */
Status join_exchange(Arena *arena, Database *database, const char *server);
