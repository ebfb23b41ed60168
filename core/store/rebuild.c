#include "store/rebuild.h"

#include "store/internal.h"

#include <errno.h>
#include <inttypes.h>
#include <sys/statvfs.h>

/* What may wait in memory for a commit. A row that is not appended can dirty a page of its own. */
enum { SLICE_BYTES = 32 << 20, PAGE_BYTES = 4096 };

struct Rebuild {
    MDB_env *env;
    MDB_txn *txn;
    MDB_dbi rows;
    MDB_cursor *cursor;
    int fd;
    int64_t spare_bytes;
    size_t dirty_bytes;
};

const char *path_of_descriptor(Arena *arena, int fd)
{
    return arena_format(arena, "/proc/self/fd/%d", fd);
}

static Status checked(Arena *arena, int result)
{
    return result ? fail(arena, "io", "cannot write the restored store: %s", mdb_strerror(result)) : OK;
}

static int begin_slice(Rebuild *rebuild)
{
    rebuild->dirty_bytes = 0;
    int result = mdb_txn_begin(rebuild->env, NULL, 0, &rebuild->txn);
    if (!result)
        result = mdb_dbi_open(rebuild->txn, NULL, 0, &rebuild->rows);
    return result ? result : mdb_cursor_open(rebuild->txn, rebuild->rows, &rebuild->cursor);
}

Status rebuild_begin(Arena *arena, int fd, int64_t spare_bytes, Rebuild **rebuild)
{
    Rebuild *made = *rebuild = NEW(Rebuild);
    *made = (Rebuild){.fd = fd, .spare_bytes = spare_bytes};
    int result = mdb_env_create(&made->env);
    if (!result)
        result = mdb_env_set_mapsize(made->env, choose_map_bytes());
    if (!result)
        result = mdb_env_open(made->env, path_of_descriptor(arena, fd), MDB_NOSUBDIR | MDB_NOLOCK | MDB_NOSYNC, 0600);
    return checked(arena, result ? result : begin_slice(made));
}

Status rebuild_finish(Arena *arena, Rebuild *rebuild)
{
    struct statvfs disk;
    if (fstatvfs(rebuild->fd, &disk) == 0 &&
        disk.f_bavail * disk.f_frsize < (uint64_t)rebuild->spare_bytes + rebuild->dirty_bytes)
        return fail(arena, "no_room", "there is no room for the restored store, with %" PRId64 " MiB to spare",
                    rebuild->spare_bytes >> 20);
    int result = mdb_txn_commit(rebuild->txn);
    rebuild->txn = NULL;
    return checked(arena, result);
}

static Status write_rows(Arena *arena, Rebuild *rebuild, Bytes rows, bool append)
{
    while (rows.size) {
        StoredRow row;
        if (!row_take(&rows, &row) || (append && !row.value.size))
            return fail(arena, "damaged", "has a malformed row");
        MDB_val key = {row.key.size, (void *)row.key.at}, value = {row.value.size, (void *)row.value.at};
        int result = row.value.size ? mdb_cursor_put(rebuild->cursor, &key, &value, append ? MDB_APPEND : 0)
                                    : mdb_del(rebuild->txn, rebuild->rows, &key, NULL);
        if (result == MDB_KEYEXIST)
            return fail(arena, "damaged", "has rows out of order");
        TRY(checked(arena, result == MDB_NOTFOUND ? 0 : result));
        rebuild->dirty_bytes += row.key.size + row.value.size + (append ? 0 : PAGE_BYTES);
        if (rebuild->dirty_bytes < SLICE_BYTES)
            continue;
        TRY(rebuild_finish(arena, rebuild));
        TRY(checked(arena, begin_slice(rebuild)));
    }
    return OK;
}

Status rebuild_append(Arena *arena, Rebuild *rebuild, Bytes rows)
{
    return write_rows(arena, rebuild, rows, true);
}

Status rebuild_apply(Arena *arena, Rebuild *rebuild, Bytes rows)
{
    return write_rows(arena, rebuild, rows, false);
}

static MDB_val whole_key(Arena *arena, const Table *table, const char *key)
{
    char *whole = arena_format(arena, "%s/%s", table->name, key);
    return (MDB_val){strlen(whole), whole};
}

Status rebuild_get(Arena *arena, Rebuild *rebuild, const Table *table, const char *key, Value *row)
{
    MDB_val whole = whole_key(arena, table, key), found;
    int result = mdb_get(rebuild->txn, rebuild->rows, &whole, &found);
    *row = V_NULL;
    if (result)
        return checked(arena, result == MDB_NOTFOUND ? 0 : result);
    return record_decode(arena, table, found.mv_data, found.mv_size, row);
}

Status rebuild_put(Arena *arena, Rebuild *rebuild, const Table *table, const char *key, Value row)
{
    MDB_val whole = whole_key(arena, table, key);
    Value record = record_encode(arena, table, row);
    return checked(arena,
                   mdb_put(rebuild->txn, rebuild->rows, &whole, &(MDB_val){record.count, (void *)record.text}, 0));
}

void rebuild_free(Rebuild *rebuild)
{
    if (!rebuild)
        return;
    mdb_txn_abort(rebuild->txn);
    mdb_env_close(rebuild->env);
    free(rebuild);
}
