#include "store/backup.h"

#include "base/files.h"
#include "store/internal.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <sys/stat.h>
#include <unistd.h>

/* The copy gets its name only once it is whole and on the disk. */
static Status copy_to(Arena *arena, MDB_env *env, const char *file)
{
    char *partial = arena_format(arena, "%s.partial-XXXXXX", file);
    int fd = mkostemp(partial, O_CLOEXEC);
    int result = fd < 0 ? errno : mdb_env_copyfd2(env, fd, MDB_CP_COMPACT);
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
    Status status = copy_to(arena, store->env, file);
    store_close(store);
    return status;
}

static Status open_backup(Arena *arena, MDB_env *env, const char *file)
{
    struct stat size;
    MDB_envinfo info;
    MDB_stat pages;
    if (stat(file, &size) != 0)
        return fail(arena, "io", "cannot read %s: %s", file, strerror(errno));
    int result = size.st_size ? mdb_env_open(env, file, MDB_NOSUBDIR | MDB_NOLOCK | MDB_RDONLY, 0) : MDB_INVALID;
    if (result || (result = mdb_env_info(env, &info)) || (result = mdb_env_stat(env, &pages)))
        return fail(arena, "bad_backup", "%s cannot be read as a backup: %s", file, mdb_strerror(result));
    if ((size_t)size.st_size < (info.me_last_pgno + 1) * pages.ms_psize)
        return fail(arena, "bad_backup", "%s has been cut short", file);
    return OK;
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
static Status restore_by_way_of(Arena *arena, MDB_env *env, const char *staging, const char *folder)
{
    const char *copy = arena_format(arena, "%s/data.mdb", staging);
    TRY(folder_create(arena, folder, 0700));
    TRY(folder_create(arena, staging, 0700));
    TRY(copy_to(arena, env, copy));
    TRY(mark(arena, staging));
    int result = link(copy, arena_format(arena, "%s/data.mdb", folder)) != 0 ? errno : sync_folder(folder);
    return result ? fail(arena, "io", "cannot write to %s: %s", folder, strerror(result)) : OK;
}

Status backup_restore(Arena *arena, const char *file, const char *folder)
{
    if (access(arena_format(arena, "%s/data.mdb", folder), F_OK) == 0)
        return fail(arena, "exists", "%s holds a store already; move that away, or pass another --data", folder);
    const char *staging = arena_format(arena, "%s/restoring-%s", folder, id_new(arena));
    MDB_env *env;
    ASSERT(mdb_env_create(&env) == 0);
    Status status = open_backup(arena, env, file);
    if (!status.error)
        status = restore_by_way_of(arena, env, staging, folder);
    mdb_env_close(env);
    folder_remove(staging);
    return status;
}
