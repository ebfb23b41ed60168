#include "features/backups/log_writer.h"

#include "base/files.h"
#include "base/json.h"
#include "features/backups/full_copy.h"
#include "features/backups/replay.h"
#include "features/backups/room.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

/* The stamps of the site's files as the history has them. Without it, they are all written again. */
#define STAMPS_FILE "files.json"
#define SEGMENT_MS (10 * MINUTE_MS)

enum { SEGMENT_BYTES = 4 << 20, MAX_STAMPS_BYTES = 64 << 20 };

static const char *folder_of(Arena *arena, const LogWriter *writer)
{
    return arena_format(arena, "%s/%s", writer->settings.shelf.folder, writer->history);
}

static const char *path_of(Arena *arena, const LogWriter *writer, const char *name)
{
    return arena_format(arena, "%s/%s", folder_of(arena, writer), name);
}

static void close_segment(LogWriter *writer)
{
    if (writer->segment.fd >= 0)
        close(writer->segment.fd);
    writer->segment.fd = -1;
}

void log_writer_close(LogWriter *writer)
{
    close_segment(writer);
    if (writer->lock_fd >= 0)
        close(writer->lock_fd);
    writer->lock_fd = -1;
}

static int save_stamps(Arena *arena, const LogWriter *writer, Value stamps)
{
    return file_replace(arena, path_of(arena, writer, STAMPS_FILE), json_encode(arena, stamps)) ? 0 : errno;
}

static Value load_stamps(Arena *arena, const LogWriter *writer)
{
    Value stamps;
    if (file_read(arena, path_of(arena, writer, STAMPS_FILE), MAX_STAMPS_BYTES, &stamps).error ||
        json_decode(arena, stamps.text, stamps.count, 2, &stamps).error)
        return V_EMPTY_MAP;
    return stamps;
}

/* Gives the position that the newest full copy and its segments lead to, or one with no run. */
static Status find_end(Arena *arena, const LogWriter *writer, HistoryFiles files, Position *end)
{
    const HistoryFile *copy = history_newest_copy(files);
    Source source;
    Replay replay = {.source = &source, .history = writer->history, .until_ms = INT64_MAX};
    *end = (Position){0};
    if (!copy)
        return OK;
    Status status = source_open(arena, writer->settings.shelf.folder, &source);
    if (!status.error)
        status = replay_copy(arena, &replay, copy->name);
    if (!status.error)
        status = replay_segments(arena, &replay, files);
    source_close(&source);
    *end = status.error ? *end : replay.position;
    return is_damage(status) ? OK : status;
}

static Status compare_with_store(Arena *arena, const LogWriter *writer, Position start, Opening *opening)
{
    HistoryFiles files;
    Position end;
    TRY(history_list(arena, folder_of(arena, writer), &files));
    TRY(find_end(arena, writer, files, &end));
    bool has_caught_up = *end.run && end.batch >= start.batch;
    bool is_ours = text_equal(end.run, writer->run) || (end.batch == start.batch && text_equal(end.run, start.run));
    *opening = !has_caught_up ? OPENED_WITH_GAP : is_ours ? OPENED_IN_STEP : OPENED_NOTHING;
    EACH_FILE(file, files)
    if (file->batch > start.batch && !strstr(file->name, writer->run))
        *opening = OPENED_NOTHING;
    return OK;
}

Status log_writer_open(Arena *arena, LogWriter *writer, Position start, bool is_new, Opening *opening)
{
    const char *folder = folder_of(arena, writer), *shelf = writer->settings.shelf.folder;
    log_writer_close(writer);
    *opening = OPENED_NOTHING;
    TRY(folder_create(arena, shelf, 0700));
    if (is_new) {
        TRY(folder_create(arena, folder, 0700));
        TRY(write_failure(arena, folder, sync_folder(shelf)));
    }
    writer->lock_fd = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (writer->lock_fd < 0)
        return errno == ENOENT ? OK : write_failure(arena, folder, errno);
    if (flock(writer->lock_fd, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return OK;
    TRY(compare_with_store(arena, writer, start, opening));
    if (*opening == OPENED_NOTHING)
        return OK;
    EACH_ITEM (name, folder_names(arena, folder))
        if (strstr(name->text, PARTIAL_MARK) && !strstr(name->text, writer->run))
            unlink(path_of(arena, writer, name->text));
    /* The full copy that a gap calls for will have all the files. */
    if (*opening == OPENED_WITH_GAP && writer->settings.every_ms)
        return write_failure(arena, folder,
                             save_stamps(arena, writer, site_files_stamps(arena, writer->settings.folders)));
    return OK;
}

/* One call of log_writer_append. */
typedef struct Append {
    Arena *arena;
    LogWriter *writer;
    const Chunk *chunk;
    bool has_new_file;
} Append;

static int sync_segment(Append *append)
{
    LogWriter *writer = append->writer;
    if (writer->segment.fd < 0 || writer->segment.size == writer->synced_bytes)
        return 0;
    int result = fsync(writer->segment.fd) != 0 ? errno : 0;
    if (!result && append->has_new_file)
        result = sync_folder(folder_of(append->arena, writer));
    if (!result) {
        writer->synced_bytes = writer->segment.size;
        append->has_new_file = false;
    }
    return result;
}

static int begin_segment(Append *append)
{
    LogWriter *writer = append->writer;
    SegmentHead head = {.position = append->chunk->before, .made_ms = append->chunk->at_ms};
    int result = sync_segment(append), fd = -1;
    if (result)
        return result;
    close_segment(writer);
    TEXT_STORE(head.run, writer->run);
    const char *name = NULL;
    /* One that held only files may have begun at the same batch and millisecond. */
    for (int64_t at_ms = head.made_ms; fd < 0; at_ms++) {
        name = history_file_name(append->arena, FILE_SEGMENT, head.position.batch, at_ms, writer->run);
        fd = open(path_of(append->arena, writer, name), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
        if (fd < 0 && errno != EEXIST)
            return errno;
    }
    TEXT_STORE(writer->name, name);
    writer->synced_bytes = 0;
    writer->began_ms = head.made_ms;
    writer->position = head.position;
    append->has_new_file = true;
    return segment_begin(&writer->segment, fd, &head);
}

/* Readies a segment that the chunk can go on in. */
static int prepare(Append *append)
{
    const LogWriter *writer = append->writer;
    if (!room_make(folder_of(append->arena, writer), writer->settings.spare_bytes))
        return NO_ROOM;
    bool goes_on = writer->segment.fd >= 0 && writer->position.batch == append->chunk->before.batch &&
                   writer->segment.size < SEGMENT_BYTES && llabs(append->chunk->at_ms - writer->began_ms) < SEGMENT_MS;
    return goes_on ? 0 : begin_segment(append);
}

static int write_file_parts(void *data, Value record)
{
    Append *append = data;
    int result = prepare(append);
    return result ? result : segment_write_record(&append->writer->segment, FRAME_FILES, record);
}

static int write_changed_files(Append *append)
{
    Arena *arena = append->arena;
    const LogWriter *writer = append->writer;
    Value before = load_stamps(arena, writer), now = site_files_stamps(arena, writer->settings.folders);
    if (text_equal(json_encode(arena, before).text, json_encode(arena, now).text))
        return 0;
    int64_t now_ms = append->chunk->at_ms + monotonic_ms() - append->chunk->since_ms;
    int result = site_files_write(writer->settings.folders, before, now, now_ms, write_file_parts, append);
    if (!result)
        result = sync_segment(append);
    return result ? result : save_stamps(arena, writer, now);
}

static int write_chunk(Append *append)
{
    if (append->chunk->ends_segment) {
        int result = sync_segment(append);
        if (result)
            return result;
        close_segment(append->writer);
    }
    if (!append->chunk->batches.size)
        return write_changed_files(append);
    int result = prepare(append);
    append->writer->position = append->chunk->after;
    return result ? result
                  : segment_write(&append->writer->segment, FRAME_BATCHES, buffer_bytes(&append->chunk->batches));
}

/* After a failed sync nothing says what the disk has, so the next try starts a new segment. */
static void abandon_segment(Arena *arena, LogWriter *writer)
{
    if (writer->segment.fd < 0)
        return;
    if (!writer->synced_bytes)
        unlink(path_of(arena, writer, writer->name));
    else if (ftruncate(writer->segment.fd, writer->synced_bytes) != 0)
        writer->synced_bytes = writer->segment.size;
    close_segment(writer);
}

Status log_writer_append(Arena *arena, LogWriter *writer, const Chunks *chunks)
{
    Append append = {.arena = arena, .writer = writer};
    const char *folder = folder_of(arena, writer);
    int result = 0;
    for (append.chunk = STAILQ_FIRST(chunks); append.chunk && !result; append.chunk = STAILQ_NEXT(append.chunk, link))
        result = write_chunk(&append);
    if (!result)
        result = sync_segment(&append);
    if (result)
        abandon_segment(arena, writer);
    /* A file that has been deleted still takes writes. */
    const char *written = writer->segment.fd >= 0 ? path_of(arena, writer, writer->name) : folder;
    if (access(written, F_OK) != 0 && (errno == ENOENT || errno == ENOTDIR))
        return fail(arena, "history_gone", "%s has been removed", written);
    return write_failure(arena, folder, result);
}
