#include "features/backups/remote.h"

#include "base/text.h"

#include <inttypes.h>

Status remote_open(Arena *arena, const char *url, int patience_ms, const atomic_bool *cancelled, Remote *remote)
{
    *remote = (Remote){0};
    TRY(key_from_environment(arena, &remote->key));
    return bucket_open(arena, url, patience_ms, cancelled, &remote->bucket);
}

static void free_file(void *data)
{
    RemoteFile *file = data;
    for (Piece *piece; (piece = SLIST_FIRST(&file->pieces)); free(piece))
        SLIST_REMOVE_HEAD(&file->pieces, link);
    free(file);
}

static void forget_listing(Remote *remote)
{
    map_free(&remote->files, free_file);
    free(remote->history);
    remote->history = NULL;
    remote->has_other_key = false;
}

void remote_close(Remote *remote)
{
    forget_listing(remote);
    bucket_close(remote->bucket);
    remote->bucket = NULL;
}

const Piece *remote_piece_at(const RemoteFile *file, int64_t offset)
{
    const Piece *best = NULL;
    for (const Piece *piece = file ? SLIST_FIRST(&file->pieces) : NULL; piece; piece = SLIST_NEXT(piece, link))
        if (piece->from <= offset && piece->to > (best ? best->to : offset))
            best = piece;
    return best;
}

/* From the size that it had. */
static void measure(RemoteFile *file)
{
    for (const Piece *piece; (piece = remote_piece_at(file, file->size));) {
        file->size = piece->to;
        file->has_end = piece->is_end;
    }
}

static RemoteFile *add_piece(Remote *remote, const char *name, Piece piece)
{
    RemoteFile *file = map_get(&remote->files, name);
    if (!file)
        map_put(&remote->files, name, file = NEW(RemoteFile));
    Piece *added = memory_copy(&piece, sizeof piece);
    SLIST_INSERT_HEAD(&file->pieces, added, link);
    return file;
}

static const char *piece_name(Arena *arena, const char *file, Piece piece, const char *key_id)
{
    return arena_format(arena, "%s_%012" PRId64 "-%012" PRId64 "-%s%s", file, piece.from, piece.to, key_id,
                        piece.is_end ? "-end" : "");
}

static const char *object_name(Arena *arena, const Remote *remote, const char *file, Piece piece)
{
    return arena_format(arena, "%s/%s", remote->history, piece_name(arena, file, piece, remote->key.id));
}

static void note_object(Arena *arena, Remote *remote, const char *object)
{
    const char *mark = strchr(object, '_'), *name = arena_copy(arena, object, strcspn(object, "_"));
    char *rest;
    if (!mark || !history_file_read(name, &(HistoryFile){0}))
        return;
    Piece piece = {.from = strtoll(mark + 1, &rest, 10), .is_end = text_ends(object, "-end")};
    piece.to = *rest ? strtoll(rest + 1, &rest, 10) : 0;
    const char *key_id = *rest ? arena_copy(arena, rest + 1, strcspn(rest + 1, "-")) : "";
    if (piece.from < 0 || piece.to <= piece.from || !text_equal(object, piece_name(arena, name, piece, key_id)))
        return;
    if (text_equal(key_id, remote->key.id))
        add_piece(remote, name, piece);
    else
        remote->has_other_key = true;
}

Status remote_list(Arena *arena, Remote *remote, const char *history)
{
    SCRATCH(scratch);
    Value objects;
    const char *listed = arena_text(&scratch, history);
    forget_listing(remote);
    TRY(status_copy(arena, bucket_list(&scratch, remote->bucket, arena_format(&scratch, "%s/", listed), &objects)));
    remote->history = memory_text(listed);
    EACH_ITEM (object, objects)
        note_object(&scratch, remote, object->text);
    MAP_EACH (entry, &remote->files)
        measure(entry->value);
    return OK;
}

HistoryFiles remote_files(Arena *arena, const Remote *remote)
{
    HistoryFiles files = {0};
    MAP_EACH (entry, &remote->files) {
        const RemoteFile *held = entry->value;
        HistoryFile file;
        if (!history_file_read(arena_text(arena, entry->key), &file) || (file.kind != FILE_SEGMENT && !held->has_end))
            continue;
        file.bytes = held->size;
        history_files_add(arena, &files, file);
    }
    history_files_sort(&files);
    return files;
}

Status remote_put(Arena *arena, Remote *remote, const char *name, Piece piece, Value bytes)
{
    const char *object = object_name(arena, remote, name, piece);
    TRY(bucket_put(arena, remote->bucket, object, key_encrypt(arena, &remote->key, object, bytes)));
    measure(add_piece(remote, name, piece));
    return OK;
}

Status remote_get(Arena *arena, Remote *remote, const char *name, Piece piece, Value *bytes)
{
    const char *object = object_name(arena, remote, name, piece);
    Value sealed;
    TRY(bucket_get(arena, remote->bucket, object, &sealed));
    if (!key_decrypt(arena, &remote->key, object, sealed, bytes) || bytes->count != piece.to - piece.from)
        return fail(arena, "damaged", "is damaged after byte %" PRId64, piece.from);
    return OK;
}

Status remote_delete(Arena *arena, Remote *remote, const char *name, Piece *piece)
{
    RemoteFile *file = map_get(&remote->files, name);
    TRY(bucket_delete(arena, remote->bucket, object_name(arena, remote, name, *piece)));
    SLIST_REMOVE(&file->pieces, piece, Piece, link);
    const Piece *cover = remote_piece_at(file, piece->from);
    if (!cover || cover->to < piece->to) {
        file->size = 0;
        file->has_end = false;
        measure(file);
    }
    free(piece);
    if (SLIST_EMPTY(&file->pieces))
        free(map_remove(&remote->files, name));
    return OK;
}
