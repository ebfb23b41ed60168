#include "game/exchange/remote.h"

#include "base/json.h"

/* The rows from `low` to `high`, each as `[key, format, value]`. There are none until they have been fetched. */
static Value look(Remote *remote, const char *low, const char *high, int limit, bool reverse)
{
    const char *range =
        json_encode(&remote->arena, V_LIST(v_text(low), v_text(high), v_int(limit), v_bool(reverse))).text;
    const Value *rows = map_get(&remote->ranges, range);
    if (rows)
        return *rows;
    map_put(&remote->ranges, range, NULL);
    remote->missed = true;
    return V_EMPTY_LIST;
}

static Status read_row(Arena *arena, const Table *table, Value row, Value *value)
{
    int format = (int)value_as_int(value_at(row, 1));
    *value = value_at(row, 2);
    if (format > table->version)
        return fail(arena, "newer_exchange", "a later release has written to the exchange; upgrade this server");
    for (; format < table->version; format++)
        TRY(table->upgrade(arena, format, value));
    return OK;
}

static const char *whole_key(Shared *shared, const Table *table, const char *key)
{
    return arena_format(shared->arena, "%s/%s", table->name, key ? key : "");
}

static Status get(Shared *shared, const Table *table, const char *key, Value *value)
{
    Remote *remote = shared->data;
    const char *whole = whole_key(shared, table, key);
    const Value *written = map_get(&remote->written, whole);
    Value row = written ? *written : value_at(look(remote, whole, whole, 1, false), 0);
    return row.type == VALUE_NULL ? OK : read_row(shared->arena, table, row, value);
}

static Status scan(Shared *shared, Range range, Value *rows)
{
    Remote *remote = shared->data;
    Arena *arena = shared->arena;
    const char *prefix = whole_key(shared, range.table, range.prefix);
    MAP_EACH (entry, &remote->written)
        ASSERT(!text_starts(entry->key, prefix));
    /* Every character of a key is between the space and the tilde. */
    const char *low = range.after ? arena_format(arena, "%s ", whole_key(shared, range.table, range.after)) : prefix;
    EACH_ITEM (row, look(remote, low, arena_format(arena, "%s~", prefix), range.limit, range.reverse)) {
        Value value, pair = V_EMPTY_MAP;
        TRY(read_row(arena, range.table, *row, &value));
        value_add(arena, &pair, "key", v_text(value_at(*row, 0).text + strlen(range.table->name) + 1));
        value_add(arena, &pair, "value", value);
        value_push(arena, rows, pair);
    }
    return OK;
}

static Status put(Shared *shared, const Table *table, const char *key, Value value)
{
    const char *whole = whole_key(shared, table, key);
    Value *row = ARENA_NEW(shared->arena, Value);
    *row = value_copy(shared->arena, V_LIST(v_text(whole), v_int(table->version), value));
    map_put(&((Remote *)shared->data)->written, whole, row);
    return OK;
}

/* Forgets the last run unless that was committed, and keeps the rows that came. */
static Status take_answer(Remote *remote, const char *json, bool *committed)
{
    *committed = text_equal(json, "true");
    if (*committed)
        return OK;
    Value answer;
    map_free(&remote->written, NULL);
    arena_free(&remote->arena);
    TRY(json_decode(&remote->arena, json, strlen(json), VALUE_MAX_DEPTH, &answer));
    Value all = value_get(answer, "rows");
    if (all.count != remote->ranges.count)
        return fail(&remote->arena, "corrupt", "the exchange did not answer what it was asked");
    const Value *rows = all.items;
    MAP_EACH (entry, &remote->ranges)
        entry->value = (void *)rows++;
    remote->digest = value_text(answer, "digest");
    remote->incarnation = value_text(answer, "incarnation");
    remote->now_ms = value_int(answer, "now_ms");
    return OK;
}

static const char *next_step(Remote *remote)
{
    Buffer json = {&remote->arena};
    buffer_format(&json, "{\"ranges\":[");
    MAP_EACH (entry, &remote->ranges)
        buffer_format(&json, "%s%s", entry->older ? "," : "", entry->key);
    buffer_format(&json, "]");
    if (!remote->missed) {
        Value writes = V_EMPTY_LIST;
        MAP_EACH (entry, &remote->written)
            value_push(&remote->arena, &writes, *(const Value *)entry->value);
        buffer_format(&json, ",\"digest\":%s,\"writes\":%s", json_encode(&remote->arena, v_text(remote->digest)).text,
                      json_encode(&remote->arena, writes).text);
    }
    buffer_format(&json, "}");
    return buffer_text(&json);
}

const char *remote_advance(Remote *remote, const char *answer)
{
    static const SharedKind REMOTE_ROWS = {get, scan, put};
    bool committed = false;
    remote->status = answer ? take_answer(remote, answer, &committed) : OK;
    if (remote->status.error || committed)
        return NULL;
    remote->missed = false;
    remote->result = V_NULL;
    Shared shared = {.kind = &REMOTE_ROWS,
                     .arena = &remote->arena,
                     .data = remote,
                     .now_ms = remote->now_ms,
                     .incarnation = remote->incarnation};
    remote->status = remote->procedure(&shared, remote->args, &remote->result);
    return remote->missed || (!remote->status.error && remote->written.count) ? next_step(remote) : NULL;
}

void remote_free(Remote *remote)
{
    map_free(&remote->ranges, NULL);
    map_free(&remote->written, NULL);
    arena_free(&remote->arena);
}
