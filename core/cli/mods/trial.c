#include "cli/mods/trial.h"

#include "base/files.h"
#include "cli/mods/package.h"
#include "kernel/version/build.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <unistd.h>

enum { MAX_COPIED_BYTES = 1 << 28 };

static bool is_within(const char *path, const char *folder)
{
    return text_starts(path, folder) && strchr("/", path[strlen(folder)]);
}

static bool is_replaced(Value changes, const char *path)
{
    EACH_ENTRY (change, changes)
        if (is_within(path, change->key))
            return true;
    return false;
}

/* A folder that is changed within is copied and not linked file by file, since no link may lead out of a mod. */
static Status carry_over(Arena *arena, const char *from, const char *to, const char *name, Value changes)
{
    const char *source = arena_format(arena, "%s/%s", from, name), *copy = arena_format(arena, "%s/%s", to, name);
    bool is_touched = false;
    EACH_ENTRY (change, changes)
        is_touched |= is_within(change->key, name);
    if (!is_touched)
        return symlink(source, copy) == 0 ? OK : fail(arena, "io", "%s: cannot be made: %s", copy, strerror(errno));
    if (is_replaced(changes, name))
        return OK;
    Value files, kept = V_EMPTY_MAP;
    FileFilter all = {.max_file_bytes = MAX_COPIED_BYTES, .max_total_bytes = MAX_COPIED_BYTES};
    TRY(files_read(arena, source, all, &files));
    EACH_ENTRY (file, files)
        if (!is_replaced(changes, arena_format(arena, "%s/%s", name, file->key)))
            value_add(arena, &kept, file->key, file->value);
    return package_write_folder(arena, kept, copy, false);
}

Status trial_folder(Arena *arena, const char *from, const char *to, Value changes)
{
    char real[PATH_MAX];
    TRY(folder_create(arena, to, 0755));
    DIR *listing = realpath(from, real) ? opendir(real) : NULL;
    if (!listing)
        return fail(arena, "io", "%s: cannot be read: %s", from, strerror(errno));
    Status status = OK;
    for (struct dirent *entry; !status.error && (entry = readdir(listing));)
        if (entry->d_name[0] != '.')
            status = carry_over(arena, real, to, entry->d_name, changes);
    closedir(listing);
    Value written = V_EMPTY_MAP;
    EACH_ENTRY (change, changes)
        if (change->value.type != VALUE_NULL)
            value_add(arena, &written, change->key, change->value);
    return status.error ? status : package_write_folder(arena, written, to, false);
}

Status trial_version(Arena *arena, const Setup *setup, const char *name, Value files, Version **version)
{
    Value changes = V_EMPTY_MAP;
    value_add(arena, &changes, name, V_NULL);
    EACH_ENTRY (file, files)
        value_add(arena, &changes, arena_format(arena, "%s/%s", name, file->key), file->value);
    Setup *trial = ARENA_NEW(arena, Setup);
    *trial = *setup;
    TRY(folder_create_temporary(arena, &trial->scripts));
    Status status = trial_folder(arena, setup->scripts, trial->scripts, changes);
    *version = status.error ? NULL : version_read(trial, V_NULL, V_NULL);
    folder_remove(trial->scripts);
    return status;
}
