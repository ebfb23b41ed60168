#include "store/sealed.h"

#include "store/snapshot.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#define SEAL "gristmill backup "
enum { SEAL_BYTES = sizeof SEAL - 1 + ID_SIZE - 1 };

/* For the first `size` bytes. NULL if they cannot be read. */
static const char *seal_of(Arena *arena, int fd, size_t size)
{
    void *bytes = mmap(NULL, size, PROT_READ, MAP_SHARED, fd, 0);
    if (bytes == MAP_FAILED)
        return NULL;
    const char *seal = arena_format(arena, SEAL "%s", id_of(arena, bytes, size));
    munmap(bytes, size);
    return seal;
}

static Status check_seal(Arena *arena, const char *file)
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

static Status copy_rows(Arena *arena, StoreSnapshot *snapshot, Rebuild *into)
{
    for (Buffer rows = {arena};; rows.size = 0) {
        TRY(store_snapshot_read(arena, snapshot, &rows));
        if (!rows.size)
            return OK;
        TRY(rebuild_append(arena, into, buffer_bytes(&rows)));
    }
}

Status sealed_backup_read(Arena *arena, const char *file, Rebuild *into)
{
    Store *store;
    StoreSnapshot *snapshot = NULL;
    TRY(check_seal(arena, file));
    TRY(store_open(arena, file, STORE_FILE, &store));
    Status status = store_snapshot_take(arena, store, &snapshot, &(Position){0});
    if (!status.error)
        status = copy_rows(arena, snapshot, into);
    store_snapshot_free(snapshot);
    store_close(store);
    return status;
}
