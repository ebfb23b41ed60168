#include "game/exchange/database.h"

#include "game/exchange/remote.h"

#include <libpq-fe.h>

/* Only append: each runs once, and its number is recorded with it. */
static const char *const MIGRATIONS[] = {
    "create table gristmill.rows (key text collate \"C\" primary key, format integer not null, value jsonb not null);"

    /* Each range is [low, high, limit, reverse]. The planner cannot see the limits, so it is told to use the index. */
    "create function gristmill.look(ranges jsonb) returns jsonb language plpgsql stable"
    "  set enable_seqscan = off set enable_bitmapscan = off set jit = off set plan_cache_mode = force_generic_plan as "
    "$$"
    "declare wanted jsonb; seen jsonb[] = '{}';"
    "begin"
    "  for wanted in select jsonb_array_elements(ranges) loop"
    "    if (wanted->3)::boolean then"
    "      seen = seen || to_jsonb(array(select jsonb_build_array(key, format, value) from gristmill.rows"
    "        where key between wanted->>0 and wanted->>1 order by key desc limit (wanted->2)::integer));"
    "    else"
    "      seen = seen || to_jsonb(array(select jsonb_build_array(key, format, value) from gristmill.rows"
    "        where key between wanted->>0 and wanted->>1 order by key limit (wanted->2)::integer));"
    "    end if;"
    "  end loop;"
    "  return to_jsonb(seen);"
    "end $$;"

    /* Writers take turns, each for one statement. Readers wait for nobody. */
    "create function gristmill.step(asked jsonb) returns jsonb language plpgsql as $$"
    "declare seen jsonb; digest text; change jsonb;"
    "begin"
    "  if asked ? 'writes' then perform pg_advisory_xact_lock(hashtextextended('gristmill writer', 0)); end if;"
    "  select gristmill.look(asked->'ranges') into seen;"
    "  digest = encode(sha256(convert_to(seen::text, 'UTF8')), 'hex');"
    "  if not asked ? 'writes' or digest <> asked->>'digest' then"
    "    return jsonb_build_object('rows', seen, 'digest', digest);"
    "  end if;"
    "  for change in select jsonb_array_elements(asked->'writes') loop"
    "    if change->2 = 'null' then"
    "      delete from gristmill.rows where key = change->>0;"
    "    else"
    "      insert into gristmill.rows values (change->>0, (change->1)::integer, change->2)"
    "        on conflict (key) do update set format = excluded.format, value = excluded.value;"
    "    end if;"
    "  end loop;"
    "  notify gristmill;"
    "  return 'true';"
    "end $$;"

    "create function gristmill.mark_restored() returns void language sql as $$"
    "  select pg_advisory_xact_lock(hashtextextended('gristmill writer', 0));"
    "  insert into gristmill.rows values ('exchange_restore/', 1, to_jsonb(gen_random_uuid()))"
    "    on conflict (key) do update set value = excluded.value "
    "$$",
};

/* The protocol needs the first two, whatever the database's defaults. The keepalives free the id of a server whose
 * machine has died. */
static const char SETTINGS[] =
    "set default_transaction_isolation = 'read committed';"
    "select set_config('synchronous_commit', 'on', false) where current_setting('synchronous_commit') = 'off';"
    "set tcp_keepalives_idle = 10; set tcp_keepalives_interval = 3; set tcp_keepalives_count = 3;"
    "set statement_timeout = '8s'; set lock_timeout = '3s'; set client_min_messages = error";

bool database_url_is_sound(const char *url)
{
    PQconninfoOption *options = PQconninfoParse(url, NULL);
    bool sound = options;
    PQconninfoFree(options);
    return sound;
}

const char *database_trouble(Arena *arena, const Database *database)
{
    const char *message = PQerrorMessage(database);
    return text_repair(arena_copy(arena, message, strcspn(message, "\n")));
}

static Status fail_down(Arena *arena, const Database *database)
{
    return fail(arena, "exchange_down", "%s", database_trouble(arena, database));
}

/* With `parameter` as $1, or else any number of statements. `first` may be NULL, and gets the first field. */
static Status query(Arena *arena, Database *database, const char *sql, const char *parameter, const char **first)
{
    PGresult *result =
        parameter ? PQexecParams(database, sql, 1, NULL, &parameter, NULL, NULL, 0) : PQexec(database, sql);
    bool succeeded = PQresultStatus(result) == PGRES_COMMAND_OK || PQresultStatus(result) == PGRES_TUPLES_OK;
    bool locked_out = text_equal(PQresultErrorField(result, PG_DIAG_SQLSTATE), "55P03");
    if (first)
        *first = arena_text(arena, PQntuples(result) ? PQgetvalue(result, 0, 0) : "");
    PQclear(result);
    if (locked_out)
        return fail(arena, "locked_out", "%s", database_trouble(arena, database));
    return succeeded ? OK : fail_down(arena, database);
}

static Status open_connection(Arena *arena, const char *url, Database **database)
{
    /* The URL may override those before it. */
    const char *keys[] = {"connect_timeout", "fallback_application_name", "dbname", "client_encoding", NULL};
    const char *values[] = {"5", "gristmill", url, "UTF8", NULL};
    *database = PQconnectdbParams(keys, values, true);
    return PQstatus(*database) == CONNECTION_OK ? query(arena, *database, SETTINGS, NULL, NULL)
                                                : fail_down(arena, *database);
}

static Status read_version(Arena *arena, Database *database, size_t *version)
{
    const char *found;
    TRY(query(arena, database, "select to_regclass('gristmill.migrations')", NULL, &found));
    if (*found)
        TRY(query(arena, database, "select count(*) from gristmill.migrations", NULL, &found));
    *version = strtoul(found, NULL, 10);
    if (*version > COUNT_OF(MIGRATIONS))
        return fail(arena, "exchange_down", "a later release has changed the exchange's schema; upgrade this server");
    return OK;
}

static Status migrate(Arena *arena, Database *database)
{
    size_t version;
    TRY(query(arena, database, "begin; select pg_advisory_xact_lock(hashtextextended('gristmill writer', 0))", NULL,
              NULL));
    TRY(read_version(arena, database, &version));
    if (!version)
        TRY(query(arena, database,
                  "create schema if not exists gristmill;"
                  "create table gristmill.migrations (number integer primary key, run_at timestamptz default now())",
                  NULL, NULL));
    while (version < COUNT_OF(MIGRATIONS)) {
        TRY(query(arena, database, MIGRATIONS[version], NULL, NULL));
        TRY(query(arena, database, "insert into gristmill.migrations values ($1)",
                  arena_format(arena, "%zu", ++version), NULL));
    }
    return query(arena, database, "commit", NULL, NULL);
}

Status database_join(Arena *arena, const char *url, const char *server, Database **database)
{
    TRY(open_connection(arena, url, database));
    TRY(migrate(arena, *database));
    /* It waits a little, since the database may not have noticed yet that this server's last process has gone. */
    Status claim = query(arena, *database, "select pg_advisory_lock(hashtextextended('gristmill server ' || $1, 0))",
                         server, NULL);
    if (status_is(claim, "locked_out"))
        return fail(arena, "id_in_use",
                    "another running server has the id \"%s\" on this exchange; stop that one, or change server.id",
                    server);
    TRY(claim);
    return query(arena, *database, "listen gristmill", NULL, NULL);
}

Status database_snapshot(Arena *arena, const char *url, Database **database)
{
    size_t version;
    TRY(open_connection(arena, url, database));
    TRY(query(arena, *database, "begin isolation level repeatable read read only", NULL, NULL));
    return read_version(arena, *database, &version);
}

Status database_run(Arena *arena, Database *database, Procedure procedure, Value args, Value *result)
{
    SCRATCH(scratch);
    Remote remote = {procedure, args};
    Status status = OK;
    for (const char *step, *answer = NULL; !status.error && (step = remote_advance(&remote, answer));)
        status = query(&scratch, database, DATABASE_STEP, step, &answer);
    status = status_copy(arena, status.error ? status : remote.status);
    *result = status.error ? V_NULL : value_copy(arena, remote.result);
    remote_free(&remote);
    return status;
}

void database_close(Database *database)
{
    PQfinish(database);
}
