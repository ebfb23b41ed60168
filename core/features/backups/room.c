#include "features/backups/room.h"

#include "base/log.h"
#include "features/backups/history.h"

#include <sys/statvfs.h>
#include <unistd.h>

int64_t disk_free_bytes(const char *path)
{
    struct statvfs disk;
    return statvfs(path, &disk) == 0 && disk.f_blocks ? (int64_t)(disk.f_bavail * disk.f_frsize) : INT64_MAX;
}

bool room_make(const char *folder, int64_t spare_bytes)
{
    SCRATCH(arena);
    HistoryFiles files;
    if (disk_free_bytes(folder) > spare_bytes)
        return true;
    if (history_list(&arena, folder, &files).error)
        return false;
    const HistoryFile *copy = history_newest_copy(files), *previous = NULL;
    EACH_FILE(file, files)
    {
        if (!copy || file->batch > copy->batch || disk_free_bytes(folder) > spare_bytes)
            break;
        if (file->kind != FILE_SEGMENT)
            continue;
        if (previous && previous->batch < copy->batch &&
            unlink(arena_format(&arena, "%s/%s", folder, previous->name)) == 0)
            log_warn("%s is short of room, so the changes before %s were deleted", folder,
                     moment_format(&arena, file->made_ms));
        previous = file;
    }
    return disk_free_bytes(folder) > spare_bytes;
}

Status write_failure(Arena *arena, const char *path, int result)
{
    if (result == NO_ROOM)
        return fail(arena, "no_room", "the disk of %s has less free than backup.spare_mib; make room", path);
    return result ? fail(arena, "io", "cannot write %s: %s", path, strerror(result)) : OK;
}
