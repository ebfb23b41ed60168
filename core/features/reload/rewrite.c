#include "features/reload/rewrite.h"

#include "base/compose.h"
#include "base/files.h"
#include "kernel/version/build.h"

#include <errno.h>

Status rewrite_refuse_stale(Arena *arena, const char *path)
{
    return refusal_with(arena, "file_changed", "config/{file} has changed meanwhile, so nothing was saved.",
                        V_MAP({"file", v_text(path)}));
}

static bool same_bytes(Value a, Value b)
{
    return a.type != VALUE_NULL && a.count == b.count && memcmp(a.text, b.text, a.count) == 0;
}

/* A file that differs from the one in force is usually one that failed to load, and then its problems are the news. */
static Status refuse_changed(Arena *arena, const Version *built, const char *path, Value on_disk)
{
    if (on_disk.type == VALUE_NULL)
        return rewrite_refuse_stale(arena, path);
    Sources sources = built->sources;
    sources.config = value_copy(arena, sources.config);
    value_set(arena, &sources.config, path, on_disk);
    Version *version = version_build(built->setup, sources, built->systems_off);
    const char *list = version->problems.count ? arena_text(arena, text_join(arena, version->problems, "\n")) : NULL;
    version_free(version);
    if (!list)
        return rewrite_refuse_stale(arena, path);
    return refusal_with(arena, "file_broken",
                        "config/{file} has a mistake, so nothing was saved. Mend it first:\n{list}",
                        V_MAP({"file", v_text(path)}, {"list", v_text(list)}));
}

static Status save(Arena *arena, const Version *built, const Rewrite *rewrite)
{
    const char *folder = built->setup->config;
    Value on_disk;
    if (built->problems.count)
        return refusal_with(arena, "bad_edit", "{list}",
                            V_MAP({"list", v_text(text_join(arena, built->problems, "\n"))}));
    TRY(files_read(arena, folder,
                   (FileFilter){NAMES(strrchr(rewrite->path, '.')), SOURCE_MAX_FILE_BYTES, SOURCE_MAX_TOTAL_BYTES},
                   &on_disk));
    if (!same_bytes(value_get(on_disk, rewrite->path), rewrite->before))
        return refuse_changed(arena, built, rewrite->path, value_get(on_disk, rewrite->path));
    if (!file_replace(arena, arena_format(arena, "%s/%s", folder, rewrite->path), rewrite->after))
        return refusal(arena, "not_saved", "config/%s cannot be written: %s", rewrite->path, strerror(errno));
    return OK;
}

Status rewrite_apply(Arena *arena, const Version *in_force, const Rewrite *rewrite, Version **built)
{
    Sources sources = in_force->sources;
    *built = NULL;
    if (!value_has(sources.config, rewrite->path))
        return refusal(arena, "not_saved", "config/%s is the one that came with the program; copy its folder into %s",
                       rewrite->path, in_force->setup->config);
    if (!same_bytes(value_get(sources.config, rewrite->path), rewrite->before))
        return rewrite_refuse_stale(arena, rewrite->path);
    if (rewrite->after.count > SOURCE_MAX_FILE_BYTES)
        return refusal(arena, "bad_edit", "config/%s would be larger than the limit of 1 MiB", rewrite->path);
    sources.config = value_copy(arena, sources.config);
    value_set(arena, &sources.config, rewrite->path, rewrite->after);
    Version *version = version_build(in_force->setup, sources, in_force->systems_off);
    Status status = save(arena, version, rewrite);
    if (status.error)
        version_free(version);
    else
        *built = version;
    return status;
}
