#include "store/snapshot.h"

#include "store/internal.h"
#include "store/segment.h"

#include <pthread.h>

struct StoreSnapshot {
    pthread_mutex_t lock;
    MDB_txn *txn; /* NULL once revoked */
    MDB_cursor *cursor;
    MDB_cursor_op next;
    bool ended;
};

static Status unreadable(Arena *arena, int result)
{
    return fail(arena, "corrupt", "cannot read the store: %s", mdb_strerror(result));
}

Status store_snapshot_take(Arena *arena, Store *store, StoreSnapshot **snapshot, Position *position)
{
    StoreSnapshot *taken = NEW(StoreSnapshot);
    pthread_mutex_init(&taken->lock, NULL);
    taken->next = MDB_FIRST;
    int result = mdb_txn_begin(store->env, NULL, MDB_RDONLY, &taken->txn);
    if (!result)
        result = mdb_cursor_open(taken->txn, store->rows, &taken->cursor);
    if (result) {
        store_snapshot_free(taken);
        return unreadable(arena, result);
    }
    *position = position_read(taken->txn, store->rows);
    *snapshot = taken;
    return OK;
}

/* Row by row, and not with mdb_env_copy. LMDB reuses its page buffers without clearing them, so the unused end of a
 * large row's page holds pieces of rows that have since been deleted, and even a compacting copy takes those along. */
static int read_rows(StoreSnapshot *snapshot, Buffer *rows)
{
    while (!snapshot->ended && rows->size < FRAME_BYTES) {
        MDB_val key = {0}, value = {0};
        int result = mdb_cursor_get(snapshot->cursor, &key, &value, snapshot->next);
        snapshot->next = MDB_NEXT;
        snapshot->ended = result == MDB_NOTFOUND;
        if (result)
            return snapshot->ended ? 0 : result;
        if (key.mv_size != strlen(POSITION_KEY) || memcmp(key.mv_data, POSITION_KEY, key.mv_size) != 0)
            row_append(rows, (StoredRow){{key.mv_data, key.mv_size}, {value.mv_data, value.mv_size}});
    }
    return 0;
}

Status store_snapshot_read(Arena *arena, StoreSnapshot *snapshot, Buffer *rows)
{
    pthread_mutex_lock(&snapshot->lock);
    bool revoked = !snapshot->txn;
    int result = revoked ? 0 : read_rows(snapshot, rows);
    pthread_mutex_unlock(&snapshot->lock);
    if (revoked)
        return fail(arena, "revoked", "the copy was given up");
    return result ? unreadable(arena, result) : OK;
}

void store_snapshot_revoke(StoreSnapshot *snapshot)
{
    pthread_mutex_lock(&snapshot->lock);
    mdb_cursor_close(snapshot->cursor);
    mdb_txn_abort(snapshot->txn);
    snapshot->cursor = NULL;
    snapshot->txn = NULL;
    pthread_mutex_unlock(&snapshot->lock);
}

void store_snapshot_free(StoreSnapshot *snapshot)
{
    if (!snapshot)
        return;
    store_snapshot_revoke(snapshot);
    pthread_mutex_destroy(&snapshot->lock);
    free(snapshot);
}
