#include "cli/rehearsal.h"

#include "kernel/version/build.h"

static bool is_source(const char *path)
{
    const char *below = strchr(path, '/');
    return (file_role(path) == FILE_LUA || file_role(path) == FILE_DATA) && !(below && text_starts(below, "/spec/"));
}

static Value with_writes(Arena *arena, Value files, const char *prefix, Value writes)
{
    Value result = V_EMPTY_MAP;
    EACH_ENTRY (write, writes)
        if (text_starts(write->key, prefix) && is_source(write->key + strlen(prefix)))
            value_set(arena, &files, write->key + strlen(prefix), write->value);
    EACH_ENTRY (file, files)
        if (file->value.type != VALUE_NULL)
            value_add(arena, &result, file->key, file->value);
    value_sort(&result);
    return result;
}

Value rehearsal_problems(Arena *arena, Setup setup, const char *folder, Value writes)
{
    SCRATCH(scratch);
    setup.config = arena_format(&scratch, "%s/config", folder);
    setup.scripts = arena_format(&scratch, "%s/scripts", folder);
    Sources sources = sources_read(&scratch, &setup, true, &V_EMPTY_LIST);
    sources.config = with_writes(&scratch, sources.config, "config/", writes);
    sources.scripts = with_writes(&scratch, sources.scripts, "scripts/", writes);
    Version *version = version_build(&setup, sources, V_NULL);
    Value problems = value_copy(arena, version->problems);
    version_free(version);
    return problems;
}
