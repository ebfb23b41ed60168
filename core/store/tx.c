#include "store/tx.h"

#include "base/text.h"
#include "store/internal.h"

enum { KEY_NUMBER_DIGITS = 16 };

typedef enum StepKind { STEP_WRITE, STEP_TOUCH, STEP_ON_COMMIT, STEP_ON_ROLLBACK } StepKind;

/* Writes go straight into the open batch, and each step remembers how to take one back. */
struct Step {
    StepKind kind;
    Step *older, *newer;
    const char *key;
    Write *write;
    const char *inserted_in; /* the table, if the write is new to the batch */
    void *old_bytes;
    size_t old_size, weight;
    void (*hook)(void *data);
    void *data;
};

typedef char WholeKey[TX_MAX_KEY_BYTES + 2];

typedef struct Row {
    const char *key; /* NULL when there is no row */
    const void *bytes;
    size_t size;
} Row;

Tx tx_begin(Store *store, Arena *arena)
{
    ASSERT(!store->in_transaction);
    store->in_transaction = true;
    return (Tx){store, arena, .read_only = store->env && !store->worker};
}

static void add_step(Tx *tx, Step step)
{
    Step *added = ARENA_NEW(tx->arena, Step);
    *added = step;
    added->older = tx->newest;
    tx->newest = added;
    tx->written_bytes += step.weight;
}

void tx_commit(Tx *tx)
{
    Store *store = tx->store;
    Step *oldest = NULL;
    for (Step *step = tx->newest; step; step = step->older) {
        step->newer = oldest;
        oldest = step;
        free(step->old_bytes);
        store->open_has_writes |= step->key != NULL;
    }
    store->open.bytes += tx->written_bytes;
    for (const Step *step = oldest; step; step = step->newer) {
        if (step->kind == STEP_ON_COMMIT)
            step->hook(step->data);
        else if (step->key && store->changed)
            store->changed(store->changed_data, step->key);
    }
    tx->newest = NULL;
    store->in_transaction = false;
}

void tx_abort(Tx *tx)
{
    tx_rollback_to(tx, NULL);
    tx->store->in_transaction = false;
}

Savepoint tx_savepoint(const Tx *tx)
{
    return tx->newest;
}

void tx_rollback_to(Tx *tx, Savepoint savepoint)
{
    for (; tx->newest != savepoint; tx->newest = tx->newest->older) {
        const Step *step = tx->newest;
        ASSERT(step);
        tx->written_bytes -= step->weight;
        if (step->kind == STEP_ON_ROLLBACK) {
            step->hook(step->data);
        } else if (step->inserted_in) {
            batch_remove_latest(&tx->store->open, step->inserted_in);
        } else if (step->kind == STEP_WRITE) {
            free(step->write->bytes);
            step->write->bytes = step->old_bytes;
            step->write->size = step->old_size;
        }
    }
}

void tx_on_commit(Tx *tx, void (*hook)(void *data), void *data)
{
    add_step(tx, (Step){STEP_ON_COMMIT, .hook = hook, .data = data});
}

void tx_on_rollback(Tx *tx, void (*hook)(void *data), void *data)
{
    add_step(tx, (Step){STEP_ON_ROLLBACK, .hook = hook, .data = data});
}

static Status join_key(Tx *tx, const Table *table, const char *key, WholeKey whole)
{
    size_t name_size = strlen(table->name), key_size = strlen(key);
    if (tx->store->operations_to_fault && !--tx->store->operations_to_fault)
        return fail(tx->arena, "corrupt", "a planned fault, at %s/%s", table->name, key);
    if (name_size + 1 + key_size > TX_MAX_KEY_BYTES)
        return fail(tx->arena, "key_too_long", "a key may be at most %d bytes long", TX_MAX_KEY_BYTES);
    stpcpy(stpcpy(stpcpy(whole, table->name), "/"), key);
    return OK;
}

static Status read_failure(Tx *tx, int result)
{
    if (!result || result == MDB_NOTFOUND)
        return OK;
    return fail(tx->arena, "corrupt", "cannot read the store: %s", mdb_strerror(result));
}

static const Write *find_write(const Store *store, HashedKey key)
{
    const Write *write = batch_find(&store->open, key);
    return write ? write : batch_find(&store->flying, key);
}

Status tx_get(Tx *tx, const Table *table, const char *key, Value *out)
{
    *out = V_NULL;
    WholeKey whole;
    TRY(join_key(tx, table, key, whole));
    if (tx->observe)
        tx->observe(tx->observe_data, whole);

    Store *store = tx->store;
    HashedKey hashed = hashed_key(whole);
    const Write *write = find_write(store, hashed);
    MDB_val found = {0};
    if (write)
        found = (MDB_val){write->size, write->bytes};
    else if (store->env)
        TRY(read_failure(tx, mdb_get(store->snapshot, store->rows, &(MDB_val){hashed.size, whole}, &found)));
    return found.mv_data ? record_decode(tx->arena, table, found.mv_data, found.mv_size, out) : OK;
}

static Status join_writable_key(Tx *tx, const Table *table, const char *key, WholeKey whole)
{
    return tx->read_only ? fail(tx->arena, "read_only", "nothing may be changed here")
                         : join_key(tx, table, key, whole);
}

/* Null `bytes` delete. */
static Status write_row(Tx *tx, const Table *table, const char *key, Value bytes)
{
    WholeKey whole;
    TRY(join_writable_key(tx, table, key, whole));
    HashedKey hashed = hashed_key(whole);
    Write *write = batch_find(&tx->store->open, hashed);
    const char *inserted_in = write ? NULL : table->name;
    if (!write)
        write = batch_insert(&tx->store->open, table->name, hashed);
    add_step(tx, (Step){STEP_WRITE, .key = write->key, .write = write, .inserted_in = inserted_in,
                        .old_bytes = write->bytes, .old_size = write->size, .weight = hashed.size + bytes.count});
    write->bytes = bytes.type == VALUE_NULL ? NULL : memory_copy(bytes.text, bytes.count);
    write->size = bytes.count;
    return OK;
}

Status tx_put(Tx *tx, const Table *table, const char *key, Value value)
{
    /* msgpack-c writes any depth but reads only 32 levels, and a row that cannot be read back is a loss. */
    if (!value_nests_within(value, TX_MAX_RECORD_DEPTH))
        return fail(tx->arena, "too_deep", "a stored record may nest at most %d levels deep", TX_MAX_RECORD_DEPTH);
    SCRATCH(scratch);
    return write_row(tx, table, key, record_encode(&scratch, table, value));
}

Status tx_delete(Tx *tx, const Table *table, const char *key)
{
    return write_row(tx, table, key, V_NULL);
}

Status tx_touch(Tx *tx, const Table *table, const char *key)
{
    WholeKey whole;
    TRY(join_writable_key(tx, table, key, whole));
    add_step(tx, (Step){STEP_TOUCH, .key = arena_text(tx->arena, whole)});
    return OK;
}

void tx_note_read(Tx *tx, const Table *table, const char *key)
{
    if (tx->observe)
        tx->observe(tx->observe_data, KEY(tx, "%s/%s", table->name, key));
}

static Status seek_disk(Tx *tx, const char *from, bool inclusive, bool reverse, WholeKey storage, Row *row)
{
    MDB_cursor *cursor = tx->store->cursor;
    *row = (Row){NULL};
    if (!cursor)
        return OK;
    MDB_val key = {strlen(from), (void *)from}, value = {0};
    int result = mdb_cursor_get(cursor, &key, &value, MDB_SET_RANGE);
    bool exact = !result && key.mv_size == strlen(from) && memcmp(key.mv_data, from, key.mv_size) == 0;
    if (reverse && result == MDB_NOTFOUND)
        result = mdb_cursor_get(cursor, &key, &value, MDB_LAST);
    else if (!result && (exact ? !inclusive : reverse))
        result = mdb_cursor_get(cursor, &key, &value, reverse ? MDB_PREV : MDB_NEXT);
    if (result)
        return read_failure(tx, result);
    memcpy(storage, key.mv_data, key.mv_size);
    storage[key.mv_size] = '\0';
    *row = (Row){storage, value.mv_data, value.mv_size};
    return OK;
}

/* Moves `at` to the nearest live row under `prefix`. On a tie the newer layer wins. */
static Status seek(Tx *tx, const Scan *scan, const char *prefix, bool inclusive, WholeKey at, Row *row)
{
    bool reverse = scan->reverse;
    Batch *oldest_first[] = {&tx->store->flying, &tx->store->open};
    do {
        WholeKey on_disk;
        TRY(seek_disk(tx, at, inclusive, reverse, on_disk, row));
        for (size_t i = 0; i < COUNT_OF(oldest_first); i++) {
            const Write *write = batch_seek(oldest_first[i], scan->table->name, at, inclusive, reverse);
            if (write &&
                (!row->key || (reverse ? strcmp(write->key, row->key) >= 0 : strcmp(write->key, row->key) <= 0)))
                *row = (Row){write->key, write->bytes, write->size};
        }
        if (!row->key || !text_starts(row->key, prefix)) {
            *row = (Row){NULL};
            return OK;
        }
        row->key = memcpy(at, row->key, strlen(row->key) + 1);
        inclusive = false;
    } while (!row->bytes);
    return OK;
}

static void observe_scan(Tx *tx, const char *prefix)
{
    if (tx->observe)
        tx->observe(tx->observe_data, arena_copy(tx->arena, prefix, (size_t)(strrchr(prefix, '/') + 1 - prefix)));
}

static Status advance(Tx *tx, Scan *scan)
{
    WholeKey prefix, at;
    const char *start = scan->prefix ? scan->prefix : "";
    TRY(join_key(tx, scan->table, start, prefix));
    TRY(join_key(tx, scan->table, scan->key ? scan->key : start, at));
    bool fresh = !scan->key;
    /* No UTF-8 holds this byte, so it sorts after every key under the prefix. */
    if (fresh && scan->reverse)
        memcpy(at + strlen(at), "\xff", 2);
    observe_scan(tx, prefix);

    Row row;
    scan->key = NULL;
    TRY(seek(tx, scan, prefix, fresh, at, &row));
    if (scan->scratch)
        arena_free(scan->scratch);
    if (!row.key)
        return OK;
    Arena *arena = scan->scratch ? scan->scratch : tx->arena;
    scan->key = arena_text(arena, at + strlen(scan->table->name) + 1);
    return status_copy(tx->arena, record_decode(arena, scan->table, row.bytes, row.size, &scan->value));
}

bool scan_next(Tx *tx, Scan *scan)
{
    scan->status = advance(tx, scan);
    return !scan->status.error && scan->key;
}

Status tx_count(Tx *tx, const Table *table, const char *prefix, int64_t *count)
{
    Store *store = tx->store;
    WholeKey start, on_disk;
    *count = 0;
    TRY(join_key(tx, table, prefix, start));
    observe_scan(tx, start);
    /* Each row counts in the newest layer that has its key. */
    size_t size = strlen(start), in_batches = 0;
    Batch *newest_first[] = {&store->open, &store->flying};
    for (size_t i = 0; i < COUNT_OF(newest_first); i++)
        for (const Write *write = batch_seek(newest_first[i], table->name, start, true, false);
             write && !strncmp(write->key, start, size); write = write->next[0], in_batches++)
            *count += write->bytes && (!i || !batch_find(&store->open, hashed_key(write->key)));
    MDB_val key = {size, start}, value;
    int result = store->cursor ? mdb_cursor_get(store->cursor, &key, &value, MDB_SET_RANGE) : MDB_NOTFOUND;
    for (; !result && key.mv_size >= size && !memcmp(key.mv_data, start, size);
         result = mdb_cursor_get(store->cursor, &key, &value, MDB_NEXT)) {
        *(char *)mempcpy(on_disk, key.mv_data, key.mv_size) = '\0';
        *count += !in_batches || !find_write(store, hashed_key(on_disk));
    }
    return read_failure(tx, result);
}

const char *key_number(Arena *arena, int64_t number)
{
    ASSERT(number >= 0);
    return text_of_number(arena, (uint64_t)number, KEY_NUMBER_DIGITS);
}
