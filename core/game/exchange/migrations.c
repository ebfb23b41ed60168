#include "game/exchange/migrations.h"

/* Only append: each runs once, and its number is recorded with it. Avoid new tables and functions, since an older
 * `pg_dump --clean` cannot drop a schema that has them. */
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

    /* Each step also gives the database's time and its incarnation, which is made of what no backup can carry along.
     * Loading a dump writes the marker row in a new transaction, and usually into a new table. A copy made with
     * `create database` has another oid. A point-in-time restore, a disk snapshot and a promoted replica are each
     * served by a process that started at another time. The digest covers it, so no write lands in an incarnation
     * other than the one that it read. */
    "insert into gristmill.rows values ('exchange_restore/', 1, to_jsonb(gen_random_uuid())) on conflict do nothing;"
    "create or replace function gristmill.step(asked jsonb) returns jsonb language plpgsql as $$"
    "declare seen jsonb; incarnation text; digest text; change jsonb;"
    "begin"
    "  if asked ? 'writes' then perform pg_advisory_xact_lock(hashtextextended('gristmill writer', 0)); end if;"
    "  select gristmill.look(asked->'ranges'), concat_ws('/', extract(epoch from pg_postmaster_start_time()),"
    "      (select oid from pg_database where datname = current_database()), 'gristmill.rows'::regclass::oid,"
    "      (select xmin::text from gristmill.rows where key = 'exchange_restore/'))"
    "    into seen, incarnation;"
    "  digest = encode(sha256(convert_to(incarnation || seen::text, 'UTF8')), 'hex');"
    "  if not asked ? 'writes' or digest <> asked->>'digest' then"
    "    return jsonb_build_object('rows', seen, 'digest', digest, 'incarnation', incarnation,"
    "      'now_ms', (extract(epoch from clock_timestamp()) * 1000)::bigint);"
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
    "end $$",

    /* Single rows are asked for by key, with the version that the server has: the transaction that wrote the row. Only
     * those that differ are sent. All are read in one statement, and all writes take two more. The answer is put
     * together as text, since jsonb would copy each value once for each level. */
    "drop function gristmill.step(jsonb);"
    "create function gristmill.step(asked jsonb) returns text language plpgsql"
    "  set enable_seqscan = off set enable_bitmapscan = off set enable_hashjoin = off set enable_mergejoin = off"
    "  set jit = off set plan_cache_mode = force_generic_plan as $$"
    "declare seen text; hints text; changed text; incarnation text; digest text;"
    "begin"
    "  if not asked ? 'versions' then"
    "    raise 'a later release has changed the exchange''s schema; upgrade this server';"
    "  end if;"
    "  if asked ? 'writes' then perform pg_advisory_xact_lock(hashtextextended('gristmill writer', 0)); end if;"
    "  select gristmill.look(asked->'ranges'), gristmill.look(asked->'hints'),"
    "      (select string_agg('[' || to_json(known.key) ||"
    "           coalesce(',' || r.format || ',' || r.value::text || ',\"' || r.xmin::text || '\"]', ']'), ',')"
    "         from jsonb_each_text(asked->'versions') known left join gristmill.rows r on r.key = known.key"
    "         where coalesce(r.xmin::text, '') <> known.value),"
    "      concat_ws('/', extract(epoch from pg_postmaster_start_time()),"
    "        (select oid from pg_database where datname = current_database()), 'gristmill.rows'::regclass::oid,"
    "        (select xmin::text from gristmill.rows where key = 'exchange_restore/'))"
    "    into seen, hints, changed, incarnation;"
    "  digest = encode(sha256(convert_to(incarnation || seen, 'UTF8')), 'hex');"
    "  if not asked ? 'writes' or changed is not null or digest is distinct from asked->>'digest' then"
    "    return concat('{\"rows\":', seen, ',\"hints\":', hints, ',\"changed\":[', changed, '],\"digest\":\"', digest,"
    "      '\",\"incarnation\":\"', incarnation,"
    "      '\",\"now_ms\":', (extract(epoch from clock_timestamp()) * 1000)::bigint, '}');"
    "  end if;"
    "  delete from gristmill.rows where key = any (array(select jsonb_array_elements_text(asked->'deletes')));"
    "  insert into gristmill.rows"
    "    select change->>0, (change->1)::integer, change->2 from jsonb_array_elements(asked->'writes') change"
    "    on conflict (key) do update set format = excluded.format, value = excluded.value;"
    "  notify gristmill;"
    "  return 'true';"
    "end $$",
};

Status migrations_count(Arena *arena, Database *database, size_t *version)
{
    const char *found;
    TRY(database_ask(arena, database, "select to_regclass('gristmill.migrations')", NULL, &found));
    if (*found)
        TRY(database_ask(arena, database, "select count(*) from gristmill.migrations", NULL, &found));
    *version = strtoul(found, NULL, 10);
    if (*version > COUNT_OF(MIGRATIONS))
        return fail(arena, "exchange_down", "a later release has changed the exchange's schema; upgrade this server");
    return OK;
}

Status migrations_run(Arena *arena, Database *database)
{
    size_t version;
    TRY(database_do(arena, database, "begin; select pg_advisory_xact_lock(hashtextextended('gristmill writer', 0))"));
    TRY(migrations_count(arena, database, &version));
    if (!version)
        TRY(database_do(
            arena, database,
            "create schema if not exists gristmill;"
            "create table gristmill.migrations (number integer primary key, run_at timestamptz default now())"));
    while (version < COUNT_OF(MIGRATIONS)) {
        TRY(database_do(arena, database, MIGRATIONS[version]));
        TRY(database_do(arena, database,
                        arena_format(arena, "insert into gristmill.migrations values (%zu)", ++version)));
    }
    return database_do(arena, database, "commit");
}
