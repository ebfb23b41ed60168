#include "kernel/version/mod_files.h"

#include "base/compose.h"

#include <strings.h>

#define READ_FILE "file that was read"

const char *mod_path_beside(Arena *arena, const char *from, const char *relative)
{
    if (relative[0] == '/')
        return NULL;
    const char *slash = strrchr(from, '/');
    char *rest = arena_format(arena, "%.*s%s", slash ? (int)(slash + 1 - from) : 0, from, relative);
    Value parts = V_EMPTY_LIST;
    /* Editors on Windows write backslashes. */
    for (const char *part; (part = strsep(&rest, "/\\"));) {
        if (text_equal(part, "..") && !parts.count)
            return NULL;
        if (text_equal(part, ".."))
            parts.count--;
        else if (*part && !text_equal(part, "."))
            value_push(arena, &parts, v_text(part));
    }
    return text_join(arena, parts, "/");
}

Value mod_list_files(Arena *arena, const Mod *mod, const char *prefix, const char *suffix)
{
    const Sources *sources = &mod->version->sources;
    const char *start = arena_format(arena, "%s/%s", mod->name, prefix);
    Value found = V_EMPTY_MAP, paths = V_EMPTY_LIST;
    EACH_ITEM (files, V_LIST(sources->scripts, sources->assets, sources->unusable))
        EACH_ENTRY (file, *files)
            if (text_starts(file->key, start) && text_ends(file->key, suffix))
                value_add(arena, &found, file->key + strlen(mod->name) + 1, V_NULL);
    value_sort(&found);
    EACH_ENTRY (file, found)
        value_push(arena, &paths, v_text(file->key));
    return paths;
}

static Status explain_missing(Call *call, const Mod *mod, const char *path, const char *full)
{
    const Sources *sources = &mod->version->sources;
    if (value_has(sources->unusable, full))
        return mistake(call, "scripts/%s %s", full, value_text(sources->unusable, full));
    if (value_has(sources->unusable, ""))
        return mistake(call, "scripts/%s was not read: %s", full, value_text(sources->unusable, ""));
    if (value_lists(sources->other_scripts, full))
        return mistake(call, "scripts/%s is not of a type that a mod can use", full);
    Guess guess = {.typo = path};
    EACH_ITEM (other, mod_list_files(call->arena, mod, "", "")) {
        if (strcasecmp(other->text, path) == 0)
            return mistake(call, "there is no scripts/%s, since case matters; did you mean \"%s\"?", full, other->text);
        guess_offer(&guess, other->text);
    }
    return mistake(call, "there is no scripts/%s%s", full, guess_hint(call->arena, &guess));
}

Status mod_read(Call *call, const Mod *mod, const char *path, Value *bytes)
{
    const Sources *sources = &mod->version->sources;
    const char *inside = mod_path_beside(call->arena, "", path);
    if (!inside)
        return mistake(call, "\"%s\" is outside the folder of the mod %s", path, mod->name);
    const char *full = arena_format(call->arena, "%s/%s", mod->name, inside);
    *bytes = value_get(value_has(sources->assets, full) ? sources->assets : sources->scripts, full);
    if (bytes->type == VALUE_NULL)
        return explain_missing(call, mod, inside, full);
    if (!mod_file_was_read(call->version, full))
        version_append(call, READ_FILE, (Definition){.name = full, .where = ""});
    return OK;
}

bool mod_file_was_read(const Version *version, const char *path)
{
    return version_find(version, READ_FILE, path);
}
