#include "features/backups/source.h"

#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

enum { PATIENCE_MS = 60000 };

bool source_is_bucket(const char *place)
{
    return strstr(place, "://");
}

Status source_open(Arena *arena, const char *place, Source *source)
{
    *source = (Source){.place = place, .fd = -1};
    return source_is_bucket(place) ? remote_open(arena, place, PATIENCE_MS, NULL, &source->remote) : OK;
}

static void close_file(Source *source)
{
    if (source->fd >= 0)
        close(source->fd);
    arena_free(&source->piece_memory);
    source->fd = -1;
    source->piece = V_NULL;
    source->offset = source->piece_from = 0;
}

void source_close(Source *source)
{
    close_file(source);
    remote_close(&source->remote);
}

Status source_histories(Arena *arena, Source *source, Value *names)
{
    Value all;
    if (source->remote.bucket)
        TRY(bucket_list(arena, source->remote.bucket, "", &all));
    else
        all = folder_names(arena, source->place);
    *names = V_EMPTY_LIST;
    EACH_ITEM (entry, all) {
        const char *name = arena_copy(arena, entry->text, strcspn(entry->text, "/"));
        if (history_name_read(arena, name, &(HistoryName){0}) && !value_lists(*names, name))
            value_push(arena, names, v_text(name));
    }
    return OK;
}

Status source_files(Arena *arena, Source *source, const char *history, HistoryFiles *files)
{
    if (!source->remote.bucket)
        return history_list(arena, arena_format(arena, "%s/%s", source->place, history), files);
    TRY(remote_list(arena, &source->remote, history));
    *files = remote_files(arena, &source->remote);
    if (source->remote.has_other_key && !files->count)
        return refusal(arena, "other_key", "%s/%s was encrypted with another key than the one in " KEY_VARIABLE,
                       source->place, history);
    return OK;
}

static Status read_from_file(Arena *arena, void *data, void *into, size_t size, size_t *got)
{
    const Source *source = data;
    for (*got = 0; *got < size;) {
        ssize_t more = read(source->fd, (char *)into + *got, size - *got);
        if (more <= 0)
            return more ? fail(arena, "damaged", "cannot be read: %s", strerror(errno)) : OK;
        *got += (size_t)more;
    }
    return OK;
}

/* Leaves no piece at the file's end. A running server may have replaced the small pieces that were listed by one. */
static Status fetch_piece(Arena *arena, Source *source)
{
    Remote *remote = &source->remote;
    for (int attempt = 0;; attempt++) {
        const Piece *piece = remote_piece_at(map_get(&remote->files, source->name), source->offset);
        arena_free(&source->piece_memory);
        source->piece = V_NULL;
        source->piece_from = piece ? piece->from : source->offset;
        Status status = piece ? remote_get(&source->piece_memory, remote, source->name, *piece, &source->piece) : OK;
        if (attempt || !status_is(status, "no_object"))
            return status_copy(arena, status);
        TRY(remote_list(arena, remote, remote->history));
    }
}

static Status read_from_bucket(Arena *arena, void *data, void *into, size_t size, size_t *got)
{
    Source *source = data;
    for (*got = 0; *got < size;) {
        if (source->offset >= source->piece_from + source->piece.count)
            TRY(fetch_piece(arena, source));
        if (!source->piece.count)
            break;
        size_t used = (size_t)(source->offset - source->piece_from),
               more = MIN(size - *got, source->piece.count - used);
        memcpy((char *)into + *got, source->piece.text + used, more);
        *got += more;
        source->offset += (int64_t)more;
    }
    return OK;
}

Status source_read(Arena *arena, Source *source, const char *history, const char *name, SegmentReader *reader,
                   SegmentHead *head)
{
    close_file(source);
    source->name = name;
    *reader = (SegmentReader){.read = source->remote.bucket ? read_from_bucket : read_from_file, .data = source};
    if (!source->remote.bucket) {
        const char *path = history ? arena_format(arena, "%s/%s/%s", source->place, history, name) : name;
        source->fd = open(path, O_RDONLY | O_CLOEXEC);
        if (source->fd < 0)
            return fail(arena, "io", "cannot read %s: %s", path, strerror(errno));
    }
    return segment_open(arena, reader, head);
}
