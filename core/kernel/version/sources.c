#include "kernel/version/sources.h"

#include "base/files.h"
#include "base/json.h"
#include "base/rng.h"
#include "script/tokens.h"

#include <limits.h>
#include <strings.h>

enum { DISK_BLOCK_BYTES = 4096 };

static const char *const SCRIPT_SUFFIXES[] = {".lua", NULL}, *const CONFIG_SUFFIXES[] = {".lua", ".xml", NULL};

static const char *const DATA_SUFFIXES[] = {".xml", ".tmx",  ".tsx", ".tx",  ".tmj", ".tsj",
                                            ".tj",  ".json", ".txt", ".csv", ".map", NULL};
static const char *const ASSET_SUFFIXES[] = {".glb", ".gltf", ".bin", ".png", ".jpg", ".jpeg", ".webp",
                                             ".gif", ".ogg",  ".mp3", ".wav", ".m4a", NULL};

static bool is_among(const char *suffix, const char *const *suffixes)
{
    while (*suffixes && strcasecmp(suffix, *suffixes) != 0)
        suffixes++;
    return *suffixes;
}

FileRole file_role(const char *path)
{
    const char *suffix = strrchr(path, '.');
    if (!suffix)
        return FILE_OTHER;
    if (text_equal(suffix, ".lua"))
        return FILE_LUA;
    if (is_among(suffix, DATA_SUFFIXES))
        return FILE_DATA;
    return is_among(suffix, ASSET_SUFFIXES) ? FILE_ASSET : FILE_OTHER;
}

/* Specs run under busted, never in the server, so saving one is no reason to reload. */
static bool is_spec(const char *path)
{
    const char *below_mod = strchr(path, '/');
    return below_mod && text_starts(below_mod, "/spec/");
}

bool file_is_backup(const char *path)
{
    static const char *const MARKS[] = {"~",    "#",     ".bak", ".backup", ".old",    ".orig", ".rej",
                                        ".new", ".save", ".swp", ".tmp",    ".rpmnew", "-old"};
    for (size_t i = 0; i < COUNT_OF(MARKS); i++)
        if (text_ends(path, MARKS[i]))
            return true;
    return false;
}

static bool is_set_aside(const char *path)
{
    for (const char *const *mark = NAMES(".off", ".disabled", ".example", ".sample", ".dist", "-dist", ".md"); *mark;
         mark++)
        if (text_ends(path, *mark))
            return true;
    return file_is_backup(path);
}

static bool has_suffix(const char *path, const char *const *suffixes)
{
    while (*suffixes && !text_ends(path, *suffixes))
        suffixes++;
    return *suffixes;
}

static Value read_folder(Arena *arena, const char *folder, FileFilter filter, Value *problems)
{
    Value files = V_EMPTY_MAP, kept = V_EMPTY_MAP;
    Status status = files_read(arena, folder, filter, &files);
    if (status.error) {
        value_push(arena, problems, v_text(status.error->message));
        return kept;
    }
    EACH_ENTRY (file, files)
        if (!is_spec(file->key))
            value_add(arena, &kept, file->key, file->value);
    return kept;
}

static FileFilter sources_only(const char *const *suffixes, bool stamps_only)
{
    return (FileFilter){.suffixes = suffixes,
                        .max_file_bytes = SOURCE_MAX_FILE_BYTES,
                        .max_total_bytes = SOURCE_MAX_TOTAL_BYTES,
                        .stamps_only = stamps_only};
}

static Value stamp_all(Arena *arena, const char *folder, Value *problems)
{
    FileFilter any = {.max_file_bytes = SIZE_MAX, .max_total_bytes = SIZE_MAX, .stamps_only = true};
    return read_folder(arena, folder, any, problems);
}

/* These are only looked at for a warning, so a folder that cannot be listed whole has none. */
static Value list_other_config(Arena *arena, const char *folder)
{
    Value paths = V_EMPTY_LIST;
    EACH_ENTRY (file, stamp_all(arena, folder, &V_EMPTY_LIST))
        if (!has_suffix(file->key, CONFIG_SUFFIXES) && !is_set_aside(file->key))
            value_push(arena, &paths, v_text(file->key));
    return paths;
}

/* Assets are made public, so a link must not bring in a file from elsewhere. The mod's folder may itself be a link. */
static bool stays_in_mod(Arena *arena, const char *folder, const char *path)
{
    char mod[PATH_MAX], file[PATH_MAX];
    return realpath(arena_format(arena, "%s/%.*s", folder, (int)strcspn(path, "/"), path), mod) &&
           realpath(arena_format(arena, "%s/%s", folder, path), file) &&
           text_starts(file, arena_format(arena, "%s/", mod));
}

/* Returns why the file cannot be used, or NULL. `room` is what is left of the limit on all files of its role. */
static const char *read_mod_file(Arena *arena, const char *folder, const Entry *stamp, size_t *room, Value *bytes)
{
    bool is_asset = file_role(stamp->key) == FILE_ASSET;
    size_t size = strtoull(stamp->value.text, NULL, 10), max_mib = is_asset ? ASSET_MAX_FILE_MIB : DATA_MAX_FILE_MIB;
    if (!stays_in_mod(arena, folder, stamp->key))
        return "is a link that leads out of its mod";
    if (size > max_mib << 20)
        return arena_format(arena, "is larger than the limit of %zu MiB", max_mib);
    if (size > *room)
        return arena_format(arena, "would take all the mods' %s past %d MiB", is_asset ? "assets" : "data files",
                            is_asset ? ASSET_MAX_TOTAL_MIB : SOURCE_MAX_TOTAL_BYTES >> 20);
    Status status = file_read(arena, arena_format(arena, "%s/%s", folder, stamp->key), max_mib << 20, bytes);
    *room -= size;
    return status.error ? arena_format(arena, "cannot be used: %s", status.error->message) : NULL;
}

/* A file that cannot be used is a problem only once a mod asks for it. */
static void read_beside_lua(Arena *arena, const char *folder, Sources *sources)
{
    size_t data_room = SOURCE_MAX_TOTAL_BYTES, asset_room = (size_t)ASSET_MAX_TOTAL_MIB << 20;
    Value unlisted = V_EMPTY_LIST;
    EACH_ENTRY (file, stamp_all(arena, folder, &unlisted)) {
        FileRole role = file_role(file->key);
        if (role == FILE_LUA || is_set_aside(file->key))
            continue;
        if (role == FILE_OTHER || !strchr(file->key, '/')) {
            value_push(arena, &sources->other_scripts, v_text(file->key));
            continue;
        }
        Value bytes = V_NULL;
        const char *why = read_mod_file(arena, folder, file, role == FILE_ASSET ? &asset_room : &data_room, &bytes);
        if (why) {
            value_add(arena, &sources->unusable, file->key, v_text(why));
        } else if (role == FILE_DATA) {
            value_add(arena, &sources->scripts, file->key, bytes);
        } else {
            value_add(arena, &sources->assets, file->key, bytes);
            value_add(arena, &sources->asset_hashes, file->key, v_text(id_of(arena, bytes.text, bytes.count)));
        }
    }
    value_sort(&sources->scripts);
    if (unlisted.count)
        value_add(arena, &sources->unusable, "", unlisted.items[0]);
}

Sources sources_read(Arena *arena, const Setup *setup, bool with_scripts, Value *problems)
{
    FileFilter config = sources_only(CONFIG_SUFFIXES, false);
    Sources sources = {.other_scripts = V_EMPTY_LIST};
    sources.scripts = sources.assets = sources.asset_hashes = sources.unusable = V_EMPTY_MAP;
    sources.config = read_folder(arena, setup->config, config, problems);
    sources.other_config = list_other_config(arena, setup->config);
    sources.shipped_config = read_folder(arena, arena_format(arena, "%s/config", setup->shipped), config, problems);
    if (with_scripts) {
        sources.scripts = read_folder(arena, setup->scripts, sources_only(SCRIPT_SUFFIXES, false), problems);
        read_beside_lua(arena, setup->scripts, &sources);
    }
    return sources;
}

const char *sources_stamp(Arena *arena, const char *folder)
{
    Value problems = V_EMPTY_LIST, stamps = read_folder(arena, folder, sources_only(CONFIG_SUFFIXES, true), &problems);
    EACH_ENTRY (file, stamp_all(arena, folder, &problems))
        if (!has_suffix(file->key, CONFIG_SUFFIXES) && !is_set_aside(file->key))
            value_add(arena, &stamps, file->key, file_role(file->key) == FILE_OTHER ? V_NULL : file->value);
    Value listing = json_encode(arena, V_LIST(stamps, problems));
    return id_of(arena, listing.text, listing.count);
}

Sources sources_copy(Arena *arena, Sources config, Sources mods)
{
    return (Sources){.config = value_copy(arena, config.config),
                     .shipped_config = value_copy(arena, config.shipped_config),
                     .other_config = value_copy(arena, config.other_config),
                     .scripts = value_copy(arena, mods.scripts),
                     .assets = value_copy(arena, mods.assets),
                     .asset_hashes = value_copy(arena, mods.asset_hashes),
                     .unusable = value_copy(arena, mods.unusable),
                     .stand_ins = value_copy(arena, mods.stand_ins),
                     .restored = mods.restored,
                     .other_scripts = value_copy(arena, mods.other_scripts)};
}

static bool is_blank(Value file)
{
    return strspn(file.text, " \t\r\n\xef\xbb\xbf") == file.count;
}

/* Lua that stops between two statements still compiles, so only the file as it was can show that some is missing. A
 * modder who deletes the last function leaves a start of the old file too, and that must load. What sets a failed
 * copy apart is that it ends within a line or at the end of a disk block, or has lost all its code or its `return`. */
static bool is_cut_short(Value before, Value now)
{
    if (now.count >= before.count || is_blank(before))
        return false;
    if (is_blank(now))
        return true;
    const char *lost = before.text + now.count;
    if (memcmp(before.text, now.text, now.count) != 0 || !*token_skip_blanks(lost))
        return false;
    bool within_line = !strchr("\r\n", lost[-1]) && !strchr("\r\n", *lost);
    return within_line || now.count % DISK_BLOCK_BYTES == 0 || !*token_skip_blanks(now.text) ||
           strstr(lost - 1, "\nreturn ");
}

void sources_check_whole(Arena *arena, Sources before, Sources now, Value *problems)
{
    EACH_ENTRY (file, now.scripts) {
        if (file_role(file->key) != FILE_LUA || !is_cut_short(value_get(before.scripts, file->key), file->value))
            continue;
        int line = 1 + count_line_ends(file->value.text, file->value.text + file->value.count);
        const char *problem = arena_format(arena,
                                           "scripts/%s:%d: this file is %s, as after a failed upload; copy it again, "
                                           "or if that is meant, add a comment at its end",
                                           file->key, line, is_blank(file->value) ? "empty" : "cut short");
        value_push(arena, problems, v_text(problem));
    }
}

static Value as_record(Arena *arena, Sources sources)
{
    Value record = V_EMPTY_MAP;
    value_add(arena, &record, "config", sources.config);
    Value own = V_EMPTY_MAP;
    EACH_ENTRY (file, sources.scripts)
        if (!value_lists(sources.stand_ins, file->key))
            value_add(arena, &own, file->key, file->value);
    value_add(arena, &record, "scripts", sources.stand_ins.count ? own : sources.scripts);
    if (sources.asset_hashes.count)
        value_add(arena, &record, "assets", sources.asset_hashes);
    return record;
}

const char *sources_id(Arena *arena, Sources sources)
{
    SCRATCH(scratch);
    Value bytes = record_encode(&scratch, &META_TABLE, as_record(&scratch, sources));
    return arena_copy(arena, id_of(&scratch, bytes.text, bytes.count), 12);
}

Status sources_store(Tx *tx, Sources sources)
{
    Value stored_id;
    const char *id = sources_id(tx->arena, sources);
    TRY(tx_get(tx, &META_TABLE, "sources_id", &stored_id));
    if (text_equal(value_as_text(stored_id), id))
        return OK;
    TRY(tx_put(tx, &META_TABLE, "sources_id", v_text(id)));
    return tx_put(tx, &META_TABLE, "sources", as_record(tx->arena, sources));
}

Status sources_restore(Tx *tx, Sources *sources, bool *found)
{
    Value record;
    TRY(tx_get(tx, &META_TABLE, "sources", &record));
    *found = record.type != VALUE_NULL;
    sources->config = value_get(record, "config");
    sources->scripts = value_get(record, "scripts");
    sources->asset_hashes = value_get(record, "assets");
    sources->stand_ins = V_NULL;
    sources->restored = true;
    return OK;
}
