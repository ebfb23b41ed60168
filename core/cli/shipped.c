#include "cli/shipped.h"

#include "base/files.h"

#define ALL_ON "systems_off = {}"

enum { MAX_TOTAL_BYTES = 1 << 28 };

static Status add_folder(Arena *arena, const Setup *setup, const char *from, const char *to, Value *files)
{
    Value found;
    TRY(files_read(arena, arena_format(arena, "%s/%s", setup->shipped, from),
                   (FileFilter){NULL, SHIPPED_MAX_FILE_BYTES, MAX_TOTAL_BYTES}, &found));
    EACH_ENTRY (file, found)
        value_add(arena, files, arena_format(arena, "%s/%s", to, file->key), file->value);
    return OK;
}

static Status check_example(Arena *arena, const Setup *setup, const char *example)
{
    Value files = V_EMPTY_MAP;
    Buffer names = {arena};
    TRY(add_folder(arena, setup, "examples", "", &files));
    EACH_ENTRY (file, files) {
        if (text_equal(file->key, arena_format(arena, "/%s/mod.lua", example)))
            return OK;
        if (text_ends(file->key, "/mod.lua"))
            buffer_format(&names, "%s%.*s", names.size ? ", " : "", (int)strcspn(file->key + 1, "/"), file->key + 1);
    }
    return refusal(arena, "no_such_example", "there is no example \"%s\"; there are: %s", example, buffer_text(&names));
}

static bool is_needed(Arena *arena, const Setup *setup, const char *manifest, const char *name)
{
    if (text_equal(name, "chat") || strstr(manifest, arena_format(arena, "\"%s\"", name)))
        return true;
    EACH_SYSTEM (other, setup->game_systems)
        for (const char *const *need = other->needs; need && *need; need++)
            if (text_equal(*need, name) && is_needed(arena, setup, manifest, other->name))
                return true;
    return false;
}

/* Folders of config belong to systems, and none to the host. The shipped specs play our game. */
static bool is_for_any_game(Arena *arena, const char *path, Value off)
{
    if (text_starts(path, "scripts/"))
        return (text_starts(path, "scripts/base/") || text_starts(path, "scripts/console/")) && !strstr(path, "/spec/");
    const char *name = path + strlen("config/");
    return !strchr(name, '/') && !value_lists(off, arena_copy(arena, name, strcspn(name, ".")));
}

static Value with_systems_off(Arena *arena, Value config, Value off)
{
    const char *setting = strstr(config.text, ALL_ON);
    ASSERT(setting);
    Buffer text = {arena};
    buffer_format(&text, "%.*ssystems_off = {\n", (int)(setting - config.text), config.text);
    EACH_ITEM (name, off)
        buffer_format(&text, "    \"%s\",\n", name->text);
    buffer_format(&text, "  }%s", setting + strlen(ALL_ON));
    return v_bytes(text.bytes, text.size);
}

static Value without_our_game(Arena *arena, const Setup *setup, const char *manifest, Value files)
{
    Value off = V_EMPTY_LIST, kept = V_EMPTY_MAP;
    EACH_SYSTEM (system, setup->game_systems)
        if (!is_needed(arena, setup, manifest, system->name))
            value_push(arena, &off, v_text(system->name));
    EACH_ENTRY (file, files)
        if (is_for_any_game(arena, file->key, off))
            value_add(arena, &kept, file->key,
                      text_equal(file->key, "config/server.lua") ? with_systems_off(arena, file->value, off)
                                                                 : file->value);
    return kept;
}

Status shipped_files(Arena *arena, const Setup *setup, const char *example, Value *files)
{
    *files = V_EMPTY_MAP;
    TRY(add_folder(arena, setup, "config", "config", files));
    TRY(add_folder(arena, setup, "scripts", "scripts", files));
    if (!example)
        return OK;
    Value own = V_EMPTY_MAP;
    const char *folder = arena_format(arena, "scripts/%s", example);
    TRY(check_example(arena, setup, example));
    TRY(add_folder(arena, setup, arena_format(arena, "examples/%s", example), folder, &own));
    const char *start = value_get(own, arena_format(arena, "%s/init.lua", folder)).text;
    if (start && strstr(start, "gm.game("))
        *files = without_our_game(arena, setup, value_get(own, arena_format(arena, "%s/mod.lua", folder)).text, *files);
    value_add_all(arena, files, own);
    return OK;
}
