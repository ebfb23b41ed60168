#include "game/exchange/database.h"

#include "base/clock.h"
#include "game/exchange/remote.h"

#include <ctype.h>
#include <libpq-fe.h>
#include <poll.h>

enum { CANCEL_CHECK_MS = 50 };

static bool has_stray_at_sign(const char *url)
{
    const char *scheme_end = strstr(url, "://");
    if (!scheme_end || strcspn(url, "=") < (size_t)(scheme_end - url))
        return false;
    const char *authority = scheme_end + strlen("://"), *rest = authority + strcspn(authority, "@/");
    /* After the user, only the value of a parameter may have one. */
    rest += *rest == '@';
    const char *stray = strchr(rest, '@'), *parameters = strchr(rest, '?');
    return stray && (!parameters || stray < parameters);
}

bool database_url_is_sound(const char *url)
{
    PQconninfoOption *options = PQconninfoParse(url, NULL);
    bool parses = options;
    PQconninfoFree(options);
    return parses && !has_stray_at_sign(url);
}

/* With a list of hosts there is a line for each. What follows CONTEXT or LINE only quotes our own SQL. */
const char *database_trouble(Arena *arena, const Database *database)
{
    Buffer trouble = {arena};
    for (const char *line = PQerrorMessage(database->connection); *line;) {
        if (text_starts(line, "CONTEXT:") || text_starts(line, "LINE "))
            break;
        size_t size = strcspn(line, "\n");
        if (!isspace((unsigned char)*line))
            buffer_format(&trouble, "%s%.*s", trouble.size ? "; " : "", (int)size, line);
        line += size + (line[size] != '\0');
    }
    return text_repair(arena_text(arena, buffer_text(&trouble)));
}

static Status fail_down(Arena *arena, const Database *database)
{
    return fail(arena, "exchange_down", "%s", database_trouble(arena, database));
}

Status database_connect(Arena *arena, Database *database)
{
    /* The URL may override those before it. */
    const char *keys[] = {"connect_timeout", "target_session_attrs", "fallback_application_name",
                          "dbname",          "client_encoding",      NULL};
    const char *values[] = {arena_format(arena, "%d", MAX(database->timeout_ms / 2000, 1)),
                            "read-write",
                            "gristmill",
                            database->url,
                            "UTF8",
                            NULL};
    PGconn *connection = database->connection = PQconnectdbParams(keys, values, true);
    if (PQstatus(connection) != CONNECTION_OK || PQsetnonblocking(connection, true))
        return fail_down(arena, database);
    if (PQserverVersion(connection) / 10000 < DATABASE_LEAST_VERSION)
        return fail(arena, "exchange_down", "the exchange needs PostgreSQL %d or later, and this is %s",
                    DATABASE_LEAST_VERSION, PQparameterStatus(connection, "server_version"));
    return OK;
}

void database_close(Database *database)
{
    PQfinish(database->connection);
    database->connection = NULL;
}

/* Until PQgetResult would not block. The database's own time-outs cannot do this: they do not run when it is the wire,
 * a pooler or the database's machine that has stalled. */
static Status await_result(Arena *arena, Database *database, int64_t deadline_ms)
{
    PGconn *connection = database->connection;
    for (;;) {
        int unsent = PQflush(connection);
        if (unsent < 0)
            return fail_down(arena, database);
        if (!PQisBusy(connection))
            return OK;
        if (monotonic_ms() >= deadline_ms || (database->cancelled && *database->cancelled))
            return fail(arena, "exchange_down", "it did not answer in time");
        struct pollfd socket = {.fd = PQsocket(connection), .events = unsent ? POLLIN | POLLOUT : POLLIN};
        if (poll(&socket, 1, CANCEL_CHECK_MS) > 0 && !PQconsumeInput(connection))
            return fail_down(arena, database);
    }
}

static Status result_status(Arena *arena, const Database *database, const PGresult *result)
{
    if (PQresultStatus(result) == PGRES_COMMAND_OK || PQresultStatus(result) == PGRES_TUPLES_OK)
        return OK;
    if (text_equal(PQresultErrorField(result, PG_DIAG_SQLSTATE), "55P03"))
        return fail(arena, "locked_out", "%s", database_trouble(arena, database));
    return fail_down(arena, database);
}

Status database_ask(Arena *arena, Database *database, const char *sql, const char *parameter, const char **first)
{
    PGconn *connection = database->connection;
    int64_t deadline_ms = monotonic_ms() + database->timeout_ms;
    *first = "";
    if (!(parameter ? PQsendQueryParams(connection, sql, 1, NULL, &parameter, NULL, NULL, 0)
                    : PQsendQuery(connection, sql)))
        return fail_down(arena, database);
    for (Status status = OK;;) {
        Status waited = await_result(arena, database, deadline_ms);
        PGresult *result = waited.error ? NULL : PQgetResult(connection);
        if (!result)
            return status.error ? status : waited;
        status = status.error ? status : result_status(arena, database, result);
        if (PQntuples(result))
            *first = arena_text(arena, PQgetvalue(result, 0, 0));
        PQclear(result);
    }
}

Status database_do(Arena *arena, Database *database, const char *sql)
{
    return database_ask(arena, database, sql, NULL, &(const char *){NULL});
}

Status database_run(Arena *arena, Database *database, Procedure procedure, Value args, Value *result)
{
    SCRATCH(scratch);
    Remote remote = {.procedure = procedure, .args = args};
    Status status = OK;
    for (const char *step, *answer = NULL; !status.error && (step = remote_advance(&remote, answer));)
        status = database_ask(&scratch, database, "select gristmill.step($1)", step, &answer);
    status = status_copy(arena, status.error ? status : remote.status);
    *result = status.error ? V_NULL : value_copy(arena, remote.result);
    remote_free(&remote);
    return status;
}
