#include "game/exchange/join.h"

#include "game/exchange/migrations.h"

#include <libpq-fe.h>

/* The protocol needs the first two, whatever the database's defaults. The keepalives free the id of a server whose
 * machine has died. */
static const char SETTINGS[] =
    "set default_transaction_isolation = 'read committed';"
    "select set_config('synchronous_commit', 'on', false) where current_setting('synchronous_commit') = 'off';"
    "set tcp_keepalives_idle = 10; set tcp_keepalives_interval = 3; set tcp_keepalives_count = 3;"
    "set statement_timeout = '8s'; set lock_timeout = '3s'; set client_min_messages = error";

static const char READ_MARK[] = "select current_setting('gristmill.session', true)";

/* A pooler makes up the process id that it tells its clients. One that pools transactions then either lends the marked
 * session to a second client, or gives the first another. If the second cannot get in, the session is not free to be
 * lent. Other clients' traffic can hide both signs, which is why each step checks too. */
Status join_mark_session(Arena *arena, Database *database)
{
    const char *process, *ours, *theirs = "";
    TEXT_STORE(database->session, id_new(arena));
    TRY(database_ask(arena, database, "select pg_backend_pid(), set_config('gristmill.session', $1, false)",
                     database->session, &process));
    if (strtol(process, NULL, 10) == PQbackendPID(database->connection))
        return OK;
    Database second = {.url = database->url, .timeout_ms = database->timeout_ms / 4, .cancelled = database->cancelled};
    bool is_lent = !database_connect(arena, &second).error &&
                   !database_ask(arena, &second, READ_MARK, NULL, &theirs).error &&
                   text_equal(theirs, database->session);
    database_close(&second);
    TRY(database_ask(arena, database, READ_MARK, NULL, &ours));
    return is_lent || !text_equal(ours, database->session) ? fail(arena, "exchange_down", JOIN_POOLED) : OK;
}

Status join_exchange(Arena *arena, Database *database, const char *server)
{
    TRY(database_connect(arena, database));
    TRY(join_mark_session(arena, database));
    TRY(database_do(arena, database, SETTINGS));
    TRY(migrations_run(arena, database));
    /* It waits a little, since the database may not have noticed yet that this server's last process has gone. */
    Status claim =
        database_ask(arena, database, "select pg_advisory_lock(hashtextextended('gristmill server ' || $1, 0))", server,
                     &(const char *){NULL});
    if (status_is(claim, "locked_out"))
        return fail(arena, "id_in_use",
                    "another running server has the id \"%s\" on this exchange; stop that one, or change server.id",
                    server);
    TRY(claim);
    return database_do(arena, database, "listen gristmill");
}
