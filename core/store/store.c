#include "base/files.h"
#include "store/internal.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#define MAX_MAP_BYTES ((size_t)1 << 39)
#define MIN_MAP_BYTES ((size_t)1 << 26)

/* Addresses only: the file grows as it fills. Resizing a map under readers is unsafe, so it never happens. A kernel
 * with few address bits, as on a Raspberry Pi, or a limit on addresses, gets a smaller one that leaves as much again
 * free. */
size_t choose_map_bytes(void)
{
    size_t bytes = MAX_MAP_BYTES;
    for (; bytes > MIN_MAP_BYTES; bytes /= 2) {
        void *trial = mmap(NULL, 2 * bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
        if (trial != MAP_FAILED) {
            munmap(trial, 2 * bytes);
            break;
        }
    }
    return bytes;
}

static int delete_row(MDB_cursor *cursor, MDB_val key)
{
    int result = mdb_cursor_get(cursor, &key, NULL, MDB_SET);
    if (result)
        return result == MDB_NOTFOUND ? 0 : result;
    return mdb_cursor_del(cursor, 0);
}

/* A cursor need not search from the root for a key that is on the page where it stands. */
static int write_rows(Store *store, MDB_txn *txn)
{
    MDB_cursor *cursor;
    int result = mdb_cursor_open(txn, store->rows, &cursor);
    store->flying_sorted = batch_sorted(&store->flying);
    store->flying_row_bytes = 0;
    for (size_t i = 0; i < store->flying.count && !result; i++) {
        const Write *write = store->flying_sorted[i];
        MDB_val key = {strlen(write->key), (void *)write->key}, value = {write->size, write->bytes};
        store->flying_row_bytes += key.mv_size + value.mv_size;
        result = write->bytes ? mdb_cursor_put(cursor, &key, &value, 0) : delete_row(cursor, key);
    }
    return result;
}

static int write_batch(Store *store)
{
    MDB_txn *txn;
    /* A killed reader, such as an audit, would otherwise stop pages from ever being reused. */
    int result = mdb_reader_check(store->env, NULL);
    if (result || (result = mdb_txn_begin(store->env, NULL, 0, &txn)))
        return result;
    result = write_rows(store, txn);
    if (!result)
        result = position_write(txn, store->rows, store->flying_position);
    if (result)
        mdb_txn_abort(txn);
    return result ? result : mdb_txn_commit(txn);
}

static void commit_work(Job *job)
{
    Store *store = (Store *)job;
    store->commit_result = write_batch(store);
}

static int renew_snapshot(Store *store)
{
    mdb_txn_reset(store->snapshot);
    int result = mdb_txn_renew(store->snapshot);
    return result ? result : mdb_cursor_renew(store->snapshot, store->cursor);
}

static void clear_flying(Store *store)
{
    batch_clear(&store->flying);
    free(store->flying_sorted);
    store->flying_sorted = NULL;
}

static void commit_done(Job *job)
{
    Store *store = (Store *)job;
    ASSERT(!store->in_transaction);
    int result = store->commit_result ? store->commit_result : renew_snapshot(store);
    if (result) {
        /* LMDB reports a write that a full disk cut short as EIO. */
        bool maybe_full = result == ENOSPC || result == EDQUOT || result == EFBIG || result == EIO;
        store->failure = fail(&store->arena, "store_failed", "cannot write to %s: %s%s", store->folder,
                              mdb_strerror(result), maybe_full ? "; check that the disk is not full" : "");
        return;
    }
    store->position = store->flying_position;
    if (store->follower)
        store->follower(store->follower_data);
    clear_flying(store);
    store->in_flight = false;
    store->durable_batch++;
}

Status store_lock(Arena *arena, const char *folder, int *fd)
{
    bool is_new = !folder_exists(folder);
    TRY(folder_create(arena, folder, 0700));
    int result = is_new ? sync_folder(arena_format(arena, "%s/..", folder)) : 0;
    if (result)
        return fail(arena, "io", "cannot make %s: %s", folder, strerror(result));
    *fd = open(arena_format(arena, "%s/server.lock", folder), O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (*fd >= 0 && flock(*fd, LOCK_EX | LOCK_NB) == 0)
        return OK;
    result = errno;
    if (*fd >= 0)
        close(*fd);
    *fd = -1;
    if (result == EWOULDBLOCK)
        return fail(arena, "store_in_use", "%s is in use by another server; stop that one, or pass another --data",
                    folder);
    return fail(arena, "io", "cannot lock %s: %s", folder, strerror(result));
}

int sync_folder(const char *folder)
{
    int fd = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    int result = fd < 0 || fsync(fd) != 0 ? errno : 0;
    if (fd >= 0)
        close(fd);
    return result;
}

static int open_environment(Store *store, StoreMode mode)
{
    static const unsigned FLAGS[] = {[STORE_READ] = MDB_RDONLY, [STORE_FILE] = MDB_RDONLY | MDB_NOSUBDIR | MDB_NOLOCK};
    int result = mdb_env_create(&store->env);
    if (!result)
        result = mdb_env_set_mapsize(store->env, choose_map_bytes());
    if (!result)
        result = mdb_env_open(store->env, store->folder, MDB_NOTLS | FLAGS[mode], 0600);
    if (!result && mode == STORE_WRITE)
        result = sync_folder(store->folder);
    if (!result)
        result = mdb_txn_begin(store->env, NULL, MDB_RDONLY, &store->snapshot);
    if (!result)
        result = mdb_dbi_open(store->snapshot, NULL, 0, &store->rows);
    return result ? result : mdb_cursor_open(store->snapshot, store->rows, &store->cursor);
}

static Status open_store(Arena *arena, Store *store, StoreMode mode)
{
    if (mode == STORE_WRITE)
        TRY(store_lock(arena, store->folder, &store->lock_fd));
    int result = open_environment(store, mode);
    if (result == ENOENT)
        return fail(arena, "no_store", "there is no store in %s; pass the server's folder with --data", store->folder);
    if (result)
        return fail(arena, "io", "cannot open the store in %s: %s", store->folder, mdb_strerror(result));
    store->position = position_read(store->snapshot, store->rows);
    memcpy(store->flying_position.run, id_new(arena), RUN_SIZE - 1);
    store->worker = mode == STORE_WRITE ? worker_new() : NULL;
    return OK;
}

Status store_open(Arena *arena, const char *folder, StoreMode mode, Store **out)
{
    Store *store = NEW(Store);
    store->commit = (Job){commit_work, commit_done};
    store->folder = arena_text(&store->arena, folder);
    store->lock_fd = -1;
    Status status = open_store(arena, store, mode);
    if (status.error)
        store_close(store);
    *out = status.error ? NULL : store;
    return status;
}

Store *store_in_memory(const Store *like)
{
    Store *store = NEW(Store);
    store->lock_fd = -1;
    if (like)
        batch_copy(&store->open, &like->open);
    return store;
}

void store_close(Store *store)
{
    if (!store)
        return;
    worker_free(store->worker);
    batch_clear(&store->open);
    clear_flying(store);
    mdb_cursor_close(store->cursor);
    mdb_txn_abort(store->snapshot);
    mdb_env_close(store->env);
    if (store->lock_fd >= 0)
        close(store->lock_fd);
    arena_free(&store->arena);
    free(store);
}

bool store_has_rows(const char *folder)
{
    SCRATCH(arena);
    Store *store;
    MDB_stat about;
    if (access(arena_format(&arena, "%s/data.mdb", folder), F_OK) != 0)
        return errno != ENOENT && errno != ENOTDIR;
    bool is_empty = !store_open(&arena, folder, STORE_READ, &store).error && mdb_env_stat(store->env, &about) == 0 &&
                    about.ms_entries == 0;
    store_close(store);
    return !is_empty;
}

bool store_can_submit(const Store *store)
{
    return store->open_has_writes && !store->in_flight;
}

void store_submit(Store *store)
{
    ASSERT(!store->in_transaction);
    if (!store_can_submit(store))
        return;
    store->flying = store->open;
    store->open = (Batch){.heights = store->flying.heights};
    store->open_has_writes = false;
    store->in_flight = true;
    store->flying_position.batch = store->position.batch + 1;
    worker_submit(store->worker, &store->commit);
}

int store_fd(const Store *store)
{
    return worker_fd(store->worker);
}

Status store_collect(Store *store)
{
    worker_collect(store->worker);
    return store->failure;
}

Status store_wait(Store *store)
{
    worker_drain(store->worker);
    return store->failure;
}

uint64_t store_newest_batch(const Store *store)
{
    return store->durable_batch + store->in_flight + store->open_has_writes;
}

uint64_t store_durable_batch(const Store *store)
{
    return store->durable_batch;
}

size_t store_pending_bytes(const Store *store)
{
    return store->open.bytes + store->flying.bytes;
}

size_t store_file_bytes(const Store *store)
{
    int fd;
    struct stat file;
    return store->env && mdb_env_get_fd(store->env, &fd) == 0 && fstat(fd, &file) == 0 ? (size_t)file.st_size : 0;
}

void store_watch(Store *store, void (*changed)(void *data, const char *key), void *data)
{
    store->changed = changed;
    store->changed_data = data;
}

Position store_position(const Store *store)
{
    return store->position;
}

const char *store_run(const Store *store)
{
    return store->flying_position.run;
}

void store_follow(Store *store, void (*durable)(void *data), void *data)
{
    store->follower = durable;
    store->follower_data = data;
}

int64_t store_plan_fault(Store *store, int64_t count)
{
    int64_t left = store->operations_to_fault;
    store->operations_to_fault = count;
    return left;
}
