#include "game/exchange/remote.h"

#include "base/json.h"

/* A fetch checks the rows that are known already if they are this few, which may save a step to check them. */
enum { MAX_CHECKED_IN_PASSING = 64 };

typedef struct KnownRow {
    Value row;     /* `[key, format, value, version]`, or null if there is none */
    int64_t asked; /* the number of the last step that asked about it, from 1 */
    int64_t read;  /* the number of the step after the last run that read it */
} KnownRow;

/* The rows from `low` to `high`, each as `[key, format, value]`. There are none until they have been fetched. */
static Value look(Remote *remote, const char *low, const char *high, Range range)
{
    Map *ranges = range.is_hint && !remote->is_outdated ? &remote->hints : &remote->ranges;
    const char *json =
        json_encode(&remote->arena, V_LIST(v_text(low), v_text(high), v_int(range.limit), v_bool(range.reverse))).text;
    const Value *rows = map_get(ranges, json);
    if (rows)
        return *rows;
    map_put(ranges, json, NULL);
    remote->missed = true;
    return V_EMPTY_LIST;
}

static Value look_up(Remote *remote, const char *whole)
{
    if (remote->is_outdated)
        return value_at(look(remote, whole, whole, (Range){.limit = 1}), 0);
    KnownRow *known = map_get(&remote->rows, whole);
    if (!known)
        map_put(&remote->rows, whole, known = ARENA_NEW(&remote->fetched, KnownRow));
    remote->known += known->asked && known->read <= remote->steps;
    remote->missed |= !known->asked;
    remote->unverified |= known->asked != remote->steps;
    known->read = remote->steps + 1;
    return known->row;
}

static Status read_row(Arena *arena, const Table *table, Value row, Value *value)
{
    int format = (int)value_as_int(value_at(row, 1));
    *value = value_borrowed(value_at(row, 2)); /* later runs read it too */
    if (format > table->version)
        return fail(arena, "newer_exchange", "a later release has written to the exchange; upgrade this server");
    if (format < table->version)
        *value = value_copy(arena, *value);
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
    Value row = written ? *written : look_up(remote, whole);
    shared->is_rehearsal = remote->missed;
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
    EACH_ITEM (row, look(remote, low, arena_format(arena, "%s~", prefix), range)) {
        Value value, pair = V_EMPTY_MAP;
        TRY(read_row(arena, range.table, *row, &value));
        value_add(arena, &pair, "key", v_text(value_at(*row, 0).text + strlen(range.table->name) + 1));
        value_add(arena, &pair, "value", value);
        value_push(arena, rows, pair);
    }
    shared->is_rehearsal = remote->missed;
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

/* Gives each range that was asked for its rows. Those are all of `ranges`, or else those that have none yet. */
static Status take_ranges(Remote *remote, Map *ranges, bool all, Value rows)
{
    size_t taken = 0;
    MAP_EACH (entry, ranges)
        if ((all || !entry->value) && taken++ < rows.count)
            entry->value = (void *)&rows.items[taken - 1];
    return taken == rows.count ? OK : fail(&remote->arena, "corrupt", "the exchange did not answer what it was asked");
}

/* Keeps the rows that came. Sets `*changed` unless they are all as the last run saw them. */
static Status take_answer(Remote *remote, const char *json, bool *changed)
{
    Value answer;
    TRY(json_decode(&remote->fetched, json, strlen(json), VALUE_MAX_DEPTH, &answer));
    Value rows = value_get(answer, "changed");
    const char *digest = value_text(answer, "digest"), *incarnation = value_text(answer, "incarnation");
    *changed = rows.count || !text_equal(digest, remote->digest);
    remote->is_outdated = rows.type != VALUE_LIST;
    TRY(take_ranges(remote, &remote->ranges, true, value_get(answer, "rows")));
    /* Versions from another incarnation prove nothing. */
    if (remote->is_outdated || (remote->steps && !text_equal(incarnation, remote->incarnation))) {
        map_free(&remote->rows, NULL);
        map_free(&remote->hints, NULL);
    } else {
        TRY(take_ranges(remote, &remote->hints, false, value_get(answer, "hints")));
    }
    EACH_ITEM (row, rows) {
        const char *key = value_as_text(value_at(*row, 0));
        KnownRow *known = key ? map_get(&remote->rows, key) : NULL;
        if (known)
            known->row = row->count > 1 ? *row : V_NULL;
    }
    remote->digest = digest;
    remote->incarnation = incarnation;
    remote->now_ms = value_int(answer, "now_ms");
    remote->steps++;
    return OK;
}

static void run(Remote *remote)
{
    static const SharedKind REMOTE_ROWS = {get, scan, put};
    map_free(&remote->written, NULL);
    arena_free(&remote->arena);
    remote->known = 0;
    remote->missed = remote->unverified = false;
    remote->result = V_NULL;
    Shared shared = {.kind = &REMOTE_ROWS,
                     .arena = &remote->arena,
                     .data = remote,
                     .now_ms = remote->now_ms,
                     .incarnation = remote->incarnation};
    remote->status = remote->procedure(&shared, remote->args, &remote->result);
}

static bool has_writes(const Remote *remote)
{
    return !remote->missed && !remote->status.error && remote->written.count;
}

static void write_ranges(Buffer *json, const Map *ranges, bool all)
{
    const char *comma = "";
    MAP_EACH (entry, ranges) {
        if (!all && entry->value)
            continue;
        buffer_format(json, "%s%s", comma, entry->key);
        comma = ",";
    }
}

/* Whole key → the version that is known, which is "" for no row. */
static Value ask_about_rows(Remote *remote)
{
    bool checks = !remote->missed || remote->known <= MAX_CHECKED_IN_PASSING;
    Value versions = V_EMPTY_MAP;
    MAP_EACH (entry, &remote->rows) {
        KnownRow *known = entry->value;
        if (known->read <= remote->steps || (known->asked && !checks))
            continue;
        known->asked = remote->steps + 1;
        value_add(&remote->arena, &versions, entry->key, known->row.count ? value_at(known->row, 3) : v_text(""));
    }
    return versions;
}

static const char *next_step(Remote *remote)
{
    Arena *arena = &remote->arena;
    Value rest = V_EMPTY_MAP, writes = V_EMPTY_LIST, deletes = V_EMPTY_LIST;
    value_add(arena, &rest, "versions", ask_about_rows(remote));
    if (has_writes(remote)) {
        MAP_EACH (entry, &remote->written) {
            const Value *row = entry->value;
            bool is_deleted = row->items[2].type == VALUE_NULL;
            value_push(arena, is_deleted ? &deletes : &writes, is_deleted ? row->items[0] : *row);
        }
        value_add_all(arena, &rest,
                      V_MAP({"digest", v_text(remote->digest)}, {"deletes", deletes}, {"writes", writes}));
    }
    Buffer json = {arena};
    buffer_format(&json, "{\"ranges\":[");
    write_ranges(&json, &remote->ranges, true);
    buffer_format(&json, "],\"hints\":[");
    write_ranges(&json, &remote->hints, false);
    buffer_format(&json, "],");
    Value more = json_encode(arena, rest);
    buffer_append(&json, more.text + 1, more.count - 1);
    return buffer_text(&json);
}

const char *remote_advance(Remote *remote, const char *answer)
{
    bool changed = true;
    if (text_equal(answer, "true"))
        return NULL;
    Status taken = answer ? take_answer(remote, answer, &changed) : OK;
    if (taken.error) {
        remote->status = taken;
        return NULL;
    }
    if (!changed && !remote->missed && !has_writes(remote))
        return NULL;
    run(remote);
    return remote->missed || remote->unverified || has_writes(remote) ? next_step(remote) : NULL;
}

void remote_free(Remote *remote)
{
    map_free(&remote->rows, NULL);
    map_free(&remote->ranges, NULL);
    map_free(&remote->hints, NULL);
    map_free(&remote->written, NULL);
    arena_free(&remote->arena);
    arena_free(&remote->fetched);
}
