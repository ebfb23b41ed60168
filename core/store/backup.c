#include "store/backup.h"

#include "base/files.h"
#include "base/text.h"
#include "store/internal.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#define SEAL "gristmill backup "
enum { SEAL_BYTES = sizeof SEAL - 1 + ID_SIZE - 1, SLICE_BYTES = 8 << 20 };

/* For the first `size` bytes. NULL, with errno, if they cannot be read. */
static const char *seal_of(Arena *arena, int fd, size_t size)
{
    void *bytes = mmap(NULL, size, PROT_READ, MAP_SHARED, fd, 0);
    if (bytes == MAP_FAILED)
        return NULL;
    const char *seal = arena_format(arena, SEAL "%s", id_of(arena, bytes, size));
    munmap(bytes, size);
    return seal;
}

/* LMDB has no checksums of its own. */
static int add_seal(Arena *arena, int fd)
{
    const char *seal = seal_of(arena, fd, (size_t)lseek(fd, 0, SEEK_END));
    ssize_t written = seal ? write(fd, seal, SEAL_BYTES) : -1;
    return written == SEAL_BYTES ? 0 : written < 0 ? errno : ENOSPC;
}

/* Appends rows from `source` until a slice is full, so that no more than that waits in memory. `*next` is how to move
 * the cursor. Gives MDB_NOTFOUND once the last row has been written. */
static int copy_slice(MDB_cursor *source, MDB_cursor_op *next, MDB_env *copy)
{
    MDB_txn *txn;
    MDB_dbi rows;
    int result = mdb_txn_begin(copy, NULL, 0, &txn);
    if (result)
        return result;
    result = mdb_dbi_open(txn, NULL, 0, &rows);
    for (size_t bytes = 0; !result && bytes < SLICE_BYTES; *next = MDB_NEXT) {
        MDB_val key = {0}, value = {0};
        result = mdb_cursor_get(source, &key, &value, *next);
        if (!result)
            result = mdb_put(txn, rows, &key, &value, MDB_APPEND);
        bytes += key.mv_size + value.mv_size;
    }
    if (result && result != MDB_NOTFOUND) {
        mdb_txn_abort(txn);
        return result;
    }
    int committed = mdb_txn_commit(txn);
    return committed ? committed : result;
}

/* Row by row, and not with mdb_env_copy. LMDB reuses its page buffers without clearing them, so the unused end of a
 * large row's page holds pieces of rows that have since been deleted, and even a compacting copy takes those along. */
static int copy_rows(const Store *store, const char *file)
{
    MDB_env *copy;
    MDB_envinfo source;
    int result = mdb_env_info(store->env, &source);
    if (result || (result = mdb_env_create(&copy)))
        return result;
    result = mdb_env_set_mapsize(copy, source.me_mapsize);
    if (!result)
        result = mdb_env_open(copy, file, MDB_NOSUBDIR | MDB_NOLOCK | MDB_NOSYNC, 0600);
    for (MDB_cursor_op next = MDB_FIRST; !result;)
        result = copy_slice(store->cursor, &next, copy);
    mdb_env_close(copy);
    return result == MDB_NOTFOUND ? 0 : result;
}

/* The copy gets its name only once it is whole and on the disk. */
static Status copy_to(Arena *arena, const Store *store, const char *file, bool sealed)
{
    char *partial = arena_format(arena, "%s.partial-XXXXXX", file);
    int fd = mkostemp(partial, O_CLOEXEC);
    int result = fd < 0 ? errno : copy_rows(store, partial);
    if (!result && sealed)
        result = add_seal(arena, fd);
    if (!result && (fsync(fd) != 0 || link(partial, file) != 0))
        result = errno;
    if (fd >= 0) {
        close(fd);
        unlink(partial);
    }
    if (!result)
        result = sync_folder(dirname(partial));
    return result ? fail(arena, "io", "cannot write %s: %s", file, mdb_strerror(result)) : OK;
}

Status backup_write(Arena *arena, const char *folder, const char *file)
{
    Store *store;
    if (access(file, F_OK) == 0)
        return fail(arena, "exists", "%s is there already; choose another name", file);
    TRY(store_open(arena, folder, STORE_READ, &store));
    Status status = copy_to(arena, store, file, true);
    store_close(store);
    return status;
}

Status backup_check(Arena *arena, const char *file)
{
    int fd = open(file, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return fail(arena, "io", "cannot read %s: %s", file, strerror(errno));
    char found[SEAL_BYTES + 1] = "";
    off_t size = lseek(fd, 0, SEEK_END) - SEAL_BYTES;
    bool sealed = size > 0 && pread(fd, found, SEAL_BYTES, size) == SEAL_BYTES && text_starts(found, SEAL);
    bool whole = sealed && text_equal(found, seal_of(arena, fd, (size_t)size));
    close(fd);
    if (!sealed)
        return fail(arena, "bad_backup", "%s cannot be read as a backup: it is something else, or has been cut short",
                    file);
    return whole ? OK : fail(arena, "bad_backup", "%s has been damaged since it was written; use another backup", file);
}

static Status mark(Arena *arena, const char *folder)
{
    Store *store;
    TRY(store_open(arena, folder, STORE_WRITE, &store));
    Tx tx = tx_begin(store, arena);
    MUST(tx_put(&tx, &META_TABLE, META_RESTORED, v_bool(true)));
    tx_commit(&tx);
    store_submit(store);
    Status status = status_copy(arena, store_wait(store));
    store_close(store);
    return status;
}

/* It is marked out of the server's sight, so that no crash leaves a restored store that does not know it. */
static Status restore_by_way_of(Arena *arena, const Store *backup, const char *staging, const char *folder)
{
    const char *copy = arena_format(arena, "%s/data.mdb", staging);
    TRY(folder_create(arena, folder, 0700));
    TRY(folder_create(arena, staging, 0700));
    TRY(copy_to(arena, backup, copy, false));
    TRY(mark(arena, staging));
    int result = link(copy, arena_format(arena, "%s/data.mdb", folder)) != 0 ? errno : sync_folder(folder);
    return result ? fail(arena, "io", "cannot write to %s: %s", folder, strerror(result)) : OK;
}

/* A server that refused to start leaves a store without a row in it, which need not stand in the way. */
static Status make_way(Arena *arena, const char *folder)
{
    const char *file = arena_format(arena, "%s/data.mdb", folder);
    if (access(file, F_OK) != 0)
        return OK;
    Store *store;
    MDB_stat about;
    bool is_empty = !store_open(arena, folder, STORE_WRITE, &store).error && mdb_env_stat(store->env, &about) == 0 &&
                    about.ms_entries == 0 && unlink(file) == 0;
    store_close(store);
    return is_empty ? OK
                    : fail(arena, "exists", "%s holds a store already; move that away, or pass another --data", folder);
}

Status backup_restore(Arena *arena, const char *file, const char *folder)
{
    const char *staging = arena_format(arena, "%s/restoring-%s", folder, id_new(arena));
    Store *backup;
    TRY(backup_check(arena, file));
    TRY(make_way(arena, folder));
    TRY(store_open(arena, file, STORE_BACKUP, &backup));
    Status status = restore_by_way_of(arena, backup, staging, folder);
    store_close(backup);
    folder_remove(staging);
    return status;
}
