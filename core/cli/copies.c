#include "cli/copies.h"

#include "base/files.h"
#include "base/json.h"
#include "base/rng.h"

#include <errno.h>
#include <libgen.h>
#include <unistd.h>

enum { MAX_FILE_BYTES = 1 << 24, MAX_TOTAL_BYTES = 1 << 28 };

static Status read_shipped(Arena *arena, const Setup *setup, Value *files, Value *hashes)
{
    *files = *hashes = V_EMPTY_MAP;
    for (const char *const *part = NAMES("config", "scripts"); *part; part++) {
        Value found;
        TRY(files_read(arena, arena_format(arena, "%s/%s", setup->shipped, *part),
                       (FileFilter){NULL, MAX_FILE_BYTES, MAX_TOTAL_BYTES}, &found));
        EACH_ENTRY (file, found) {
            const char *path = arena_format(arena, "%s/%s", *part, file->key);
            value_add(arena, files, path, file->value);
            value_add(arena, hashes, path, v_text(id_of(arena, file->value.text, file->value.count)));
        }
    }
    value_sort(hashes);
    return OK;
}

/* Null if there is no such file. */
static Status read_own(Arena *arena, const char *folder, const char *path, Value *bytes)
{
    const char *file = arena_format(arena, "%s/%s", folder, path);
    *bytes = V_NULL;
    return access(file, F_OK) == 0 ? file_read(arena, file, MAX_FILE_BYTES, bytes) : OK;
}

static Status read_manifest(Arena *arena, const char *folder, Value *hashes)
{
    TRY(read_own(arena, folder, COPIES_MANIFEST, hashes));
    Status status = hashes->type == VALUE_NULL ? OK : json_decode(arena, hashes->text, hashes->count, 1, hashes);
    return status.error ? refusal(arena, "bad_json", "%s/" COPIES_MANIFEST ": %s", folder, status.error->message) : OK;
}

/* Null `bytes` delete it. */
static Status write_own(Arena *arena, const char *folder, const char *path, Value bytes)
{
    const char *file = arena_format(arena, "%s/%s", folder, path);
    TRY(folder_create(arena, dirname(arena_text(arena, file)), 0755));
    bool done = bytes.type == VALUE_NULL ? unlink(file) == 0 : file_replace(arena, file, bytes);
    return done ? OK : fail(arena, "io", "%s: cannot be written: %s", file, strerror(errno));
}

/* A file that a release adds to a mod must not bring back part of one that the admin has deleted. */
static bool is_in_deleted_mod(Arena *arena, const char *folder, Value before, const char *path)
{
    const char *end = text_starts(path, "scripts/") ? strchr(path + strlen("scripts/"), '/') : NULL;
    const char *manifest = end ? arena_format(arena, "%.*s/mod.lua", (int)(end - path), path) : NULL;
    return manifest && value_has(before, manifest) && access(arena_format(arena, "%s/%s", folder, manifest), F_OK) != 0;
}

static Status update(Arena *arena, const char *folder, Value before, const char *path, Value bytes,
                     CopyChanges *changes)
{
    Value own;
    const char *was = value_text(before, path),
               *now = bytes.type == VALUE_NULL ? NULL : id_of(arena, bytes.text, bytes.count);
    if (text_equal(was, now) || (!was && is_in_deleted_mod(arena, folder, before, path)))
        return OK;
    TRY(read_own(arena, folder, path, &own));
    const char *theirs = own.type == VALUE_NULL ? NULL : id_of(arena, own.text, own.count);
    if (text_equal(theirs, now) || (was && !theirs))
        return OK;
    bool edited = !text_equal(theirs, was);
    value_push(arena, edited ? &changes->kept : &changes->updated, v_text(path));
    if (edited && !now)
        return OK;
    return write_own(arena, folder, edited ? arena_format(arena, "%s.new", path) : path, bytes);
}

Status copies_update(Arena *arena, const Setup *setup, const char *folder, CopyChanges *changes)
{
    Value files, hashes, before;
    *changes = (CopyChanges){V_EMPTY_LIST, V_EMPTY_LIST};
    TRY(read_shipped(arena, setup, &files, &hashes));
    TRY(read_manifest(arena, folder, &before));
    if (before.type == VALUE_NULL)
        TRY(write_own(arena, folder, COPIES_MANIFEST, v_text("{}")));
    EACH_ENTRY (file, files)
        TRY(update(arena, folder, before, file->key, file->value, changes));
    EACH_ENTRY (old, before)
        if (!value_has(files, old->key))
            TRY(update(arena, folder, before, old->key, V_NULL, changes));
    return write_own(arena, folder, COPIES_MANIFEST, json_encode_pretty(arena, hashes));
}

bool copies_are_stale(Arena *arena, const Setup *setup, const char *folder)
{
    Value files, hashes, before;
    return !read_manifest(arena, folder, &before).error && before.type != VALUE_NULL &&
           !read_shipped(arena, setup, &files, &hashes).error &&
           !text_equal(json_encode(arena, before).text, json_encode(arena, hashes).text);
}
