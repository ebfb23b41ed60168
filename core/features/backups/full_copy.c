#include "features/backups/full_copy.h"

#include "features/backups/room.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <unistd.h>

typedef struct Output {
    SegmentWriter writer;
    const char *folder;
    int64_t spare_bytes;
} Output;

static bool has_room(const Output *output)
{
    return !output->spare_bytes || room_make(output->folder, output->spare_bytes);
}

static int write_files(void *data, Value record)
{
    Output *output = data;
    return has_room(output) ? segment_write_record(&output->writer, FRAME_FILES, record) : NO_ROOM;
}

static Status write_rows(Arena *arena, const FullCopy *copy, Output *output)
{
    SCRATCH(memory);
    for (Buffer rows = {&memory};; rows.size = 0) {
        int64_t start = output->writer.size;
        TRY(store_snapshot_read(arena, copy->snapshot, &rows));
        if (!rows.size)
            return OK;
        int result = has_room(output) ? segment_write(&output->writer, FRAME_ROWS, buffer_bytes(&rows)) : NO_ROOM;
        TRY(write_failure(arena, copy->file, result));
        /* One sync of gigabytes at the end would hold up the store's own, on the same disk. */
        sync_file_range(output->writer.fd, start, 0, SYNC_FILE_RANGE_WRITE);
    }
}

static Status write_frames(Arena *arena, const FullCopy *copy, const char *folder, int fd)
{
    Output output = {.folder = folder, .spare_bytes = copy->spare_bytes};
    TRY(write_failure(arena, copy->file, segment_begin(&output.writer, fd, &copy->head)));
    TRY(write_rows(arena, copy, &output));
    store_snapshot_revoke(copy->snapshot);
    int result = site_files_write(copy->folders, V_EMPTY_MAP, site_files_stamps(arena, copy->folders),
                                  copy->head.made_ms, write_files, &output);
    if (!result)
        result = segment_write(&output.writer, FRAME_END, (Bytes){0});
    return write_failure(arena, copy->file, result ? result : fsync(fd) != 0 ? errno : 0);
}

/* NFS has no exclusive rename, and FAT no links. */
static int give_name(const char *partial, const char *file)
{
    if (renameat2(AT_FDCWD, partial, AT_FDCWD, file, RENAME_NOREPLACE) == 0)
        return 0;
    return link(partial, file) == 0 ? 0 : errno;
}

Status full_copy_write(Arena *arena, const FullCopy *copy)
{
    char *partial = arena_format(arena, "%s" PARTIAL_MARK "XXXXXX", copy->file);
    const char *folder = dirname(arena_text(arena, copy->file));
    int fd = mkostemp(partial, O_CLOEXEC);
    if (fd < 0)
        return write_failure(arena, copy->file, errno);
    Status status = write_frames(arena, copy, folder, fd);
    close(fd);
    if (!status.error)
        status = write_failure(arena, copy->file, give_name(partial, copy->file));
    unlink(partial);
    return status.error ? status : write_failure(arena, copy->file, sync_folder(folder));
}
