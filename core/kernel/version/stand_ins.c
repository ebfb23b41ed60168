#include "kernel/version/stand_ins.h"

#include "base/files.h"

Status stand_in_for_mod(Call *call, const char *name)
{
    Arena *arena = &call->version->arena;
    Sources *sources = &call->version->sources;
    const char *folder = arena_format(call->arena, "%s/", name);
    Value shipped;
    version_append(call, SYSTEM_MOD, (Definition){.name = name});
    EACH_ENTRY (file, sources->scripts)
        if (text_starts(file->key, folder))
            return OK;
    FileFilter lua = {
        .suffixes = NAMES(".lua"), .max_file_bytes = SOURCE_MAX_FILE_BYTES, .max_total_bytes = SOURCE_MAX_TOTAL_BYTES};
    TRY(files_read(arena, arena_format(call->arena, "%s/scripts/%s", call->version->setup->shipped, name), lua,
                   &shipped));
    sources->stand_ins = sources->stand_ins.count ? sources->stand_ins : V_EMPTY_LIST;
    EACH_ENTRY (file, shipped) {
        const char *path = arena_format(arena, "%s%s", folder, file->key);
        if (text_starts(file->key, "spec/"))
            continue;
        value_add(arena, &sources->scripts, path, file->value);
        value_push(arena, &sources->stand_ins, v_text(path));
    }
    return OK;
}
