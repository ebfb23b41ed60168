#include "game/exchange/examine.h"

#include "base/clock.h"
#include "game/exchange/join.h"
#include "game/exchange/migrations.h"
#include "kernel/version/config.h"

#define SUBJECT "exchange"
#define TOLERATED_SKEW_MS (5 * SECOND_MS)

static Status examine_rights(Doctor *doctor, Database *database)
{
    Arena *arena = doctor->arena;
    size_t migrations;
    const char *may_write, *version;
    TRY(migrations_count(arena, database, &migrations));
    TRY(database_ask(arena, database,
                     migrations
                         ? "select pg_has_role(relowner, 'usage') from pg_class where oid = 'gristmill.rows'::regclass"
                         : "select has_database_privilege(current_database(), 'create')",
                     NULL, &may_write));
    TRY(database_ask(arena, database, "show server_version", NULL, &version));
    if (*may_write == 't')
        doctor_report(doctor, FINDING_FINE, SUBJECT, arena_format(arena, "PostgreSQL %s takes writes", version), NULL);
    else
        doctor_report(doctor, FINDING_PROBLEM, SUBJECT, "this user may not create or upgrade the schema gristmill",
                      "Connect as the user who owns the database and that schema.");
    return OK;
}

static Status examine_durability(Doctor *doctor, Database *database)
{
    const char *syncs;
    TRY(database_ask(doctor->arena, database, "show fsync", NULL, &syncs));
    if (!text_equal(syncs, "on"))
        doctor_report(doctor, FINDING_WARNING, SUBJECT, "fsync is off, so a power cut can damage the database",
                      "Set fsync = on in postgresql.conf.");
    return OK;
}

/* The database read its clock at some time between our two readings, so only what lies outside them counts. */
static Status examine_clock(Doctor *doctor, Database *database)
{
    Arena *arena = doctor->arena;
    const char *answer;
    int64_t before_ms = system_clock_ms();
    TRY(database_ask(arena, database, "select (extract(epoch from clock_timestamp()) * 1000)::bigint", NULL, &answer));
    int64_t theirs_ms = strtoll(answer, NULL, 10), ahead_ms = before_ms - theirs_ms,
            behind_ms = theirs_ms - system_clock_ms();
    int64_t skew_ms = MAX(ahead_ms, behind_ms);
    if (skew_ms < TOLERATED_SKEW_MS)
        doctor_report(doctor, FINDING_FINE, "exchange clock", "this machine's clock is within 5s of the database's",
                      NULL);
    else
        doctor_report(doctor, FINDING_WARNING, "exchange clock",
                      arena_format(arena, "this machine's clock is %s %s the database's",
                                   duration_round(arena, skew_ms), ahead_ms > 0 ? "ahead of" : "behind"),
                      "Run NTP on both machines.");
    return OK;
}

static Status examine_database(Doctor *doctor, Database *database)
{
    TRY(database_connect(doctor->arena, database));
    TRY(join_mark_session(doctor->arena, database));
    TRY(examine_rights(doctor, database));
    TRY(examine_durability(doctor, database));
    return examine_clock(doctor, database);
}

void examine_exchange(Doctor *doctor)
{
    Database database = {.url = value_text(version_config(doctor->version, "exchange"), "url"),
                         .timeout_ms = doctor->timeout_ms};
    if (!*database.url)
        return;
    Status status = examine_database(doctor, &database);
    database_close(&database);
    if (status.error)
        doctor_report(doctor, FINDING_PROBLEM, SUBJECT, status.error->message,
                      "Check url in config/exchange.lua, and the password in ~/.pgpass or PGPASSWORD.");
}
