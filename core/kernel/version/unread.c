#include "kernel/version/unread.h"

#include "kernel/version/config.h"
#include "kernel/version/mod_files.h"

#include <strings.h>

static const char *file_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/* Whether two files' names are the same but for case and all that follows a dot, as "Server.lua.txt" and "server.lua"
 * are. */
static bool same_stem(const char *a, const char *b)
{
    size_t size = strcspn(file_name(a), ".");
    return size == strcspn(file_name(b), ".") && strncasecmp(file_name(a), file_name(b), size) == 0;
}

static bool looks_like_source(const char *path)
{
    return strcasestr(file_name(path), ".lua") || strcasestr(file_name(path), ".xml");
}

/* The known path that `path` stands for, or NULL. One of the same type comes first. */
static const char *meant_path(const char *path, Value known)
{
    const char *found = NULL;
    EACH_ITEM (other, known)
        if (same_stem(path, other->text) && (!found || strcasestr(path, strrchr(other->text, '.'))))
            found = other->text;
    return found;
}

/* The folder of XML files that `path` is in, in any case. NULL if no system has asked for it. */
static const Definition *xml_folder_of(const Version *version, const char *path)
{
    EACH_DEFINITION (folder, version, CONFIG_XML_FOLDER)
        if (strncasecmp(path, folder->name, strlen(folder->name)) == 0)
            return folder;
    return NULL;
}

/* A system that is off, or whose config is broken, has not asked for its folder, but the shipped files show it. */
static bool is_dormant_xml(const Version *version, const char *path)
{
    size_t folder = (size_t)(file_name(path) - path);
    EACH_ENTRY (file, version->sources.shipped_config)
        if (text_ends(file->key, ".xml") && file_name(file->key) == file->key + folder &&
            strncmp(file->key, path, folder) == 0)
            return text_ends(path, ".xml");
    return false;
}

static void name_config_file(Call *call, const char *path, Value known)
{
    Version *version = call->version;
    const char *meant = meant_path(path, known);
    const Definition *folder = xml_folder_of(version, meant ? meant : path);
    if ((!folder && is_dormant_xml(version, path)) || (!meant && !looks_like_source(path)))
        return;
    Guess guess = {.typo = path, .best = meant};
    EACH_ITEM (other, known)
        guess_offer(&guess, other->text);
    const char *hint = guess_hint(call->arena, &guess);
    if (folder && value_bool(folder->data, "shipped") && strcasestr(path, ".xml"))
        version_problem(version,
                        "config/%s:1: this file is not read, and the shipped files would stand in for it; only names "
                        "that end in .xml, directly in config/%s, are read%s",
                        path, folder->name, hint);
    else
        version_warn(version, "config/%s:1: no system or mod reads this file%s", path, hint);
}

void unread_check_config(Call *call, Value read)
{
    const Sources *sources = &call->version->sources;
    Value known = value_copy(call->arena, read);
    EACH_ENTRY (file, sources->shipped_config)
        if (text_ends(file->key, ".xml"))
            value_push(call->arena, &known, v_text(file->key));
    EACH_ENTRY (file, sources->config)
        if (!value_lists(read, file->key))
            name_config_file(call, file->key, known);
    EACH_ITEM (path, sources->other_config)
        name_config_file(call, path->text, known);
}

static bool is_archive(const char *path)
{
    static const char *const SUFFIXES[] = {".zip", ".tar", ".tar.gz", ".tgz", ".7z", ".rar"};
    for (size_t i = 0; i < COUNT_OF(SUFFIXES); i++)
        if (text_ends(path, SUFFIXES[i]))
            return true;
    return false;
}

/* What a mod has for people to read, and for its tools. */
static bool is_for_people(const char *path)
{
    const char *name = file_name(path);
    if (text_starts(strchr(path, '/'), "/docs/"))
        return true;
    for (const char *const *start = NAMES("readme", "licen", "copying", "notice", "change", "authors", "credits",
                                          "makefile", "screenshot", "thumbs.db", "desktop.ini");
         *start; start++)
        if (strncasecmp(name, *start, strlen(*start)) == 0)
            return true;
    for (const char *const *end = NAMES(".toml", ".yml", ".yaml", ".tiled-project", ".tiled-session"); *end; end++)
        if (text_ends(name, *end))
            return true;
    return false;
}

/* As a tileset does its picture, which only the map's editor shows. */
static bool is_mentioned_by_data(const Version *version, const char *path)
{
    size_t folder = strcspn(path, "/") + 1;
    EACH_ENTRY (file, version->sources.scripts)
        if (strncmp(file->key, path, folder) == 0 && file_role(file->key) == FILE_DATA &&
            mod_file_was_read(version, file->key) && strstr(file->value.text, file_name(path)))
            return true;
    return false;
}

static const char *advice_for_unread(const char *path)
{
    static const char *const USERS[][2] = {
        {".xml", "name it with gm.scroll"},
        {".glb .gltf", "name it with gm.model"},
        {".png .jpg .jpeg .webp .gif", "name it with gm.image"},
        {".ogg .mp3 .wav .m4a", "name it with gm.sound"},
        {".svg .bmp .psd", "save it as a PNG and name that with gm.image"},
        {".obj .fbx .blend", "export it as glTF and name that with gm.model"},
    };
    const char *suffix = strrchr(file_name(path), '.');
    for (size_t i = 0; suffix && i < COUNT_OF(USERS); i++) {
        const char *found = strcasestr(USERS[i][0], suffix);
        if (found && strchr(" ", found[strlen(suffix)]))
            return USERS[i][1];
    }
    return "name it in the mod's Lua";
}

/* A mod that has not loaded to its end has had no chance to read its files. */
static void name_unread_file(Call *call, const char *path)
{
    Version *version = call->version;
    const char *mod = arena_copy(call->arena, path, strcspn(path, "/"));
    if (value_lists(version->load_order, mod) && path[strlen(mod)] && !mod_file_was_read(version, path) &&
        !is_for_people(path) && !is_mentioned_by_data(version, path))
        version_warn(version, "scripts/%s:1: nothing reads this file; %s, or keep it in scripts/%s/docs/", path,
                     advice_for_unread(path), mod);
}

static void name_other_script(Call *call, const char *path)
{
    Version *version = call->version;
    const char *name = file_name(path);
    int stem = (int)strcspn(name, ".");
    if (name == path && is_archive(path))
        version_warn(version,
                     "scripts/%s:1: not loaded; unpack it with gristmill mod install, and move it out of scripts/",
                     path);
    else if (strcasestr(name, ".lua") || (same_stem(name, "init") && !mod_file_was_read(version, path)))
        version_warn(version,
                     "scripts/%s:1: not loaded, since its name does not end in .lua; did you mean \"%.*s.lua\"?", path,
                     stem, name);
    else
        name_unread_file(call, path);
}

/* Any other Lua file may be one that its mod requires. */
static void name_misplaced_script(Call *call, const char *path)
{
    const char *below_mod = strchr(path, '/'), *name = file_name(path);
    if (!below_mod || name == below_mod + 1)
        return;
    const char *folder = arena_copy(call->arena, below_mod + 1, (size_t)(name - below_mod - 2));
    Guess guess = {.typo = folder};
    guess_offer(&guess, "locales");
    if (text_equal(name, "mod.lua"))
        version_warn(call->version, "scripts/%s:1: not loaded as a mod; move its folder directly into scripts/", path);
    else if (guess.best && !text_equal(folder, "locales") && !text_equal(name, "init.lua"))
        version_warn(call->version, "scripts/%s:1: not read as texts; did you mean the folder \"locales\"?", path);
}

void unread_check_scripts(Call *call)
{
    Version *version = call->version;
    EACH_ENTRY (file, version->sources.scripts) {
        if (file_role(file->key) != FILE_LUA) {
            name_other_script(call, file->key);
            continue;
        }
        name_misplaced_script(call, file->key);
        if (!file->value.count)
            version_warn(version, "scripts/%s:1: this file is empty; if that is meant, put a comment in it", file->key);
    }
    EACH_ITEM (path, version->sources.other_scripts)
        name_other_script(call, path->text);
    EACH_ITEM (files, V_LIST(version->sources.assets, version->sources.unusable))
        EACH_ENTRY (file, *files)
            name_unread_file(call, file->key);
}
