#include "features/backups/mirror.h"

#include "base/clock.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

enum { CHORES_MS = 500 };

typedef struct Pass {
    Arena *arena;
    Mirror *mirror;
    HistoryFiles local;
    int64_t deadline_ms; /* or 0 */
} Pass;

/* Asked before each request. */
static bool must_pause(const Pass *pass)
{
    pass->mirror->has_more |= pass->deadline_ms && monotonic_ms() > pass->deadline_ms;
    return pass->mirror->has_more;
}

static RemoteFile *held(const Pass *pass, const char *name)
{
    return map_get(&pass->mirror->remote->files, name);
}

static bool is_open(const Pass *pass, const HistoryFile *file)
{
    const Mirror *mirror = pass->mirror;
    return file->kind == FILE_SEGMENT && strstr(file->name, mirror->run) && strcmp(file->name, mirror->segment) >= 0;
}

static Status send_piece(const Pass *pass, const HistoryFile *file, Piece piece)
{
    SCRATCH(scratch);
    const char *path = arena_format(&scratch, "%s/%s", pass->mirror->folder, file->name);
    size_t size = (size_t)(piece.to - piece.from);
    char *bytes = arena_alloc(&scratch, size);
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    ssize_t got = fd < 0 ? -1 : pread(fd, bytes, size, piece.from);
    int cause = got < 0 ? errno : EIO;
    if (fd >= 0)
        close(fd);
    /* It has been thinned out since it was listed. */
    pass->mirror->has_more |= cause == ENOENT;
    if (got != (ssize_t)size)
        return cause == ENOENT ? OK : fail(pass->arena, "io", "cannot read %s: %s", path, strerror(cause));
    return status_copy(pass->arena,
                       remote_put(&scratch, pass->mirror->remote, file->name, piece, v_bytes(bytes, size)));
}

/* With `in_whole_pieces`, what is there as small pieces is sent again as one. */
static Status send_file(const Pass *pass, const HistoryFile *file, bool in_whole_pieces)
{
    const Mirror *mirror = pass->mirror;
    int64_t size = !is_open(pass, file)                      ? file->bytes
                   : text_equal(file->name, mirror->segment) ? mirror->segment_bytes
                                                             : 0;
    const RemoteFile *remote = held(pass, file->name);
    for (int64_t from = in_whole_pieces || !remote ? 0 : remote->size, to; from < size; from = to) {
        const Piece *there = remote_piece_at(held(pass, file->name), from);
        to = MIN(size, (from / PIECE_BYTES + 1) * PIECE_BYTES);
        if (there && there->to >= to)
            continue;
        if (must_pause(pass))
            break;
        TRY(send_piece(pass, file,
                       (Piece){.from = from, .to = to, .is_end = file->kind != FILE_SEGMENT && to == size}));
    }
    return OK;
}

static bool is_covered(const RemoteFile *file, const Piece *piece)
{
    const Piece *whole = remote_piece_at(file, piece->from / PIECE_BYTES * PIECE_BYTES);
    return whole && whole != piece && whole->to >= piece->to;
}

/* All of a file's pieces, or only those that a larger one has replaced. */
static Status delete_pieces(const Pass *pass, const char *name, bool all)
{
    const RemoteFile *file = held(pass, name);
    for (Piece *piece = file ? SLIST_FIRST(&file->pieces) : NULL, *next; piece; piece = next) {
        next = SLIST_NEXT(piece, link);
        if ((all || is_covered(file, piece)) && !must_pause(pass))
            TRY(remote_delete(pass->arena, pass->mirror->remote, name, piece));
    }
    return OK;
}

/* By the policy and not by what the folder lacks, so that losing the folder loses nothing in the bucket. */
static Status delete_expired(const Pass *pass)
{
    const Mirror *mirror = pass->mirror;
    Thinning thinning = mirror->thinning;
    HistoryFiles whole = remote_files(pass->arena, mirror->remote);
    if (!thinning.proven || !history_files_find(whole, thinning.proven))
        return OK;
    retention_mark(&thinning.retention, whole, thinning.proven, thinning.is_logging);
    MAP_EACH (entry, &mirror->remote->files) {
        const HistoryFile *file = history_files_find(whole, entry->key);
        if ((!file || file->expired) && !history_files_find(pass->local, entry->key))
            TRY(delete_pieces(pass, arena_text(pass->arena, entry->key), true));
    }
    return OK;
}

/* A machine that was cloned or rolled back has the same history's name as another, and an older folder. */
static bool is_foreign(const Pass *pass, const HistoryFile *newest_copy)
{
    HistoryFiles there = remote_files(pass->arena, pass->mirror->remote);
    EACH_FILE(file, there)
    {
        const HistoryFile *own = history_files_find(pass->local, file->name);
        if (own ? file->bytes > own->bytes : file->kind == FILE_SEGMENT && file->batch >= newest_copy->batch)
            return true;
    }
    return pass->mirror->remote->has_other_key;
}

/* The newest full copy that the bucket has and that the segments lead on from to the present, or NULL. */
static const HistoryFile *find_base(const Pass *pass)
{
    EACH_FILE_NEWEST_FIRST(file, pass->local)
    {
        const RemoteFile *remote = file->kind == FILE_SEGMENT ? NULL : held(pass, file->name);
        if (remote && remote->has_end)
            return file;
        if (file->kind == FILE_STARTING_COPY)
            break;
    }
    return NULL;
}

static Status send_segments_from(const Pass *pass, int64_t batch)
{
    int64_t first = 0;
    EACH_FILE(file, pass->local)
    first = file->kind == FILE_SEGMENT && file->batch <= batch ? file->batch : first;
    EACH_FILE(file, pass->local)
    if (file->kind == FILE_SEGMENT && file->batch >= first)
        TRY(send_file(pass, file, false));
    return OK;
}

Status mirror_run(Arena *arena, Mirror *mirror)
{
    Pass pass = {.arena = arena, .mirror = mirror};
    bool lists = mirror->lists_first || !text_equal(mirror->remote->history, mirror->history);
    if (lists)
        TRY(remote_list(arena, mirror->remote, mirror->history));
    TRY(history_list(arena, mirror->folder, &pass.local));
    const HistoryFile *newest = history_newest_copy(pass.local), *base = find_base(&pass);
    mirror->is_foreign = newest && lists && is_foreign(&pass, newest);
    if (!newest || mirror->is_foreign)
        return OK;
    TRY(send_segments_from(&pass, (base ? base : newest)->batch));
    bool has_segments = !mirror->has_more;
    pass.deadline_ms = monotonic_ms() + CHORES_MS;
    TRY(send_file(&pass, newest, true));
    mirror->has_caught_up = has_segments && find_base(&pass);
    EACH_FILE_NEWEST_FIRST(file, pass.local)
    {
        if (is_open(&pass, file))
            continue;
        TRY(send_file(&pass, file, true));
        if (file->kind == FILE_SEGMENT)
            TRY(delete_pieces(&pass, file->name, false));
    }
    return mirror->has_more ? OK : delete_expired(&pass);
}
