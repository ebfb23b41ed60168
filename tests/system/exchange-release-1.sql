-- A shared exchange as the first release left it: the server "north", whose player Ada has one golem listed for 5,000.
SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
ALTER TABLE IF EXISTS ONLY gristmill.rows DROP CONSTRAINT IF EXISTS rows_pkey;
ALTER TABLE IF EXISTS ONLY gristmill.migrations DROP CONSTRAINT IF EXISTS migrations_pkey;
DROP TABLE IF EXISTS gristmill.rows;
DROP TABLE IF EXISTS gristmill.migrations;
DROP FUNCTION IF EXISTS gristmill.step(asked jsonb);
DROP FUNCTION IF EXISTS gristmill.mark_restored();
DROP FUNCTION IF EXISTS gristmill.look(ranges jsonb);
DROP SCHEMA IF EXISTS gristmill;
CREATE SCHEMA gristmill;
CREATE FUNCTION gristmill.look(ranges jsonb) RETURNS jsonb
    LANGUAGE plpgsql STABLE
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET jit TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$declare wanted jsonb; seen jsonb[] = '{}';begin  for wanted in select jsonb_array_elements(ranges) loop    if (wanted->3)::boolean then      seen = seen || to_jsonb(array(select jsonb_build_array(key, format, value) from gristmill.rows        where key between wanted->>0 and wanted->>1 order by key desc limit (wanted->2)::integer));    else      seen = seen || to_jsonb(array(select jsonb_build_array(key, format, value) from gristmill.rows        where key between wanted->>0 and wanted->>1 order by key limit (wanted->2)::integer));    end if;  end loop;  return to_jsonb(seen);end $$;
CREATE FUNCTION gristmill.mark_restored() RETURNS void
    LANGUAGE sql
    AS $$  select pg_advisory_xact_lock(hashtextextended('gristmill writer', 0));  insert into gristmill.rows values ('exchange_restore/', 1, to_jsonb(gen_random_uuid()))    on conflict (key) do update set value = excluded.value $$;
CREATE FUNCTION gristmill.step(asked jsonb) RETURNS jsonb
    LANGUAGE plpgsql
    AS $$declare seen jsonb; digest text; change jsonb;begin  if asked ? 'writes' then perform pg_advisory_xact_lock(hashtextextended('gristmill writer', 0)); end if;  select gristmill.look(asked->'ranges') into seen;  digest = encode(sha256(convert_to(seen::text, 'UTF8')), 'hex');  if not asked ? 'writes' or digest <> asked->>'digest' then    return jsonb_build_object('rows', seen, 'digest', digest);  end if;  for change in select jsonb_array_elements(asked->'writes') loop    if change->2 = 'null' then      delete from gristmill.rows where key = change->>0;    else      insert into gristmill.rows values (change->>0, (change->1)::integer, change->2)        on conflict (key) do update set format = excluded.format, value = excluded.value;    end if;  end loop;  notify gristmill;  return 'true';end $$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE gristmill.migrations (
    number integer NOT NULL,
    run_at timestamp with time zone DEFAULT now()
);
CREATE TABLE gristmill.rows (
    key text NOT NULL COLLATE pg_catalog."C",
    format integer NOT NULL,
    value jsonb NOT NULL
);
COPY gristmill.migrations (number, run_at) FROM stdin;
1	2026-12-30 06:21:39.199869+00
\.
COPY gristmill.rows (key, format, value) FROM stdin;
exchange_directory/	1	{"id": "5a01a345ad257c4f096bce9d89125608", "members": [{"home": "e55b5a6d7827b8cc7603b0d54d58f103", "name": "north", "owes": 0, "blocking": false}], "restore": null}
exchange_deed/eee4570498977be90288141962c7e8f4	1	{"by": {"home": "e55b5a6d7827b8cc7603b0d54d58f103", "name": "Ada", "player": "0cb499f8c60835c81323fb3ad4d48197", "server": "north"}, "fee": 0, "kind": "list", "wash": false, "at_ms": 1798611699789, "token": "eee4570498977be90288141962c7e8f4", "reason": null, "listing": {"id": "eee4570498977be90288141962c7e8f4", "hop": 1, "uid": "33ccbcea7161157714868be01a9b2dd4", "fees": [100000, 200000, 350000], "golem": {"uid": "33ccbcea7161157714868be01a9b2dd4", "float": 5000, "origin": "grant", "rarity": 1, "parents": [], "species": "stone", "version": 1, "mutations": [], "created_ms": 1798611699775, "generation": 0, "cooldown_until_ms": 0}, "price": 5000, "sales": null, "finish": "chrome", "owners": null, "rarity": 1, "seller": {"home": "e55b5a6d7827b8cc7603b0d54d58f103", "name": "Ada", "player": "0cb499f8c60835c81323fb3ad4d48197", "server": "north"}, "flip_ms": 86400000, "species": "stone", "wash_ms": 2592000000, "listed_ms": 1798611699789, "expires_ms": 1799216499789}, "outcome": "done"}
exchange_head/e55b5a6d7827b8cc7603b0d54d58f103	1	{"chain": "41c3a36b3963fde98a31805d2a30e044", "number": 1}
exchange_log/e55b5a6d7827b8cc7603b0d54d58f103/0000000000000001	1	{"chain": "41c3a36b3963fde98a31805d2a30e044", "token": "eee4570498977be90288141962c7e8f4"}
exchange_trail/33ccbcea7161157714868be01a9b2dd4/0000000000000001	1	"eee4570498977be90288141962c7e8f4"
exchange_shelf/*/0/*/0000000000005000.33ccbcea7161157714868be01a9b2dd4	1	"eee4570498977be90288141962c7e8f4"
exchange_shelf/stone/0/*/0000000000005000.33ccbcea7161157714868be01a9b2dd4	1	"eee4570498977be90288141962c7e8f4"
exchange_shelf/*/1/*/0000000000005000.33ccbcea7161157714868be01a9b2dd4	1	"eee4570498977be90288141962c7e8f4"
exchange_shelf/stone/1/*/0000000000005000.33ccbcea7161157714868be01a9b2dd4	1	"eee4570498977be90288141962c7e8f4"
exchange_shelf/*/0/chrome/0000000000005000.33ccbcea7161157714868be01a9b2dd4	1	"eee4570498977be90288141962c7e8f4"
exchange_shelf/stone/0/chrome/0000000000005000.33ccbcea7161157714868be01a9b2dd4	1	"eee4570498977be90288141962c7e8f4"
exchange_shelf/*/1/chrome/0000000000005000.33ccbcea7161157714868be01a9b2dd4	1	"eee4570498977be90288141962c7e8f4"
exchange_shelf/stone/1/chrome/0000000000005000.33ccbcea7161157714868be01a9b2dd4	1	"eee4570498977be90288141962c7e8f4"
exchange_due/0001799216499789/eee4570498977be90288141962c7e8f4	1	"eee4570498977be90288141962c7e8f4"
exchange_custody/33ccbcea7161157714868be01a9b2dd4	1	"eee4570498977be90288141962c7e8f4"
exchange_visit/e55b5a6d7827b8cc7603b0d54d58f103	1	{"epoch": 1, "heard": 1}
\.
ALTER TABLE ONLY gristmill.migrations
    ADD CONSTRAINT migrations_pkey PRIMARY KEY (number);
ALTER TABLE ONLY gristmill.rows
    ADD CONSTRAINT rows_pkey PRIMARY KEY (key);
