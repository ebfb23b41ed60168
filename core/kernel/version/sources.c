#include "kernel/version/sources.h"

#include "base/files.h"
#include "base/json.h"
#include "base/rng.h"
#include "script/tokens.h"

enum { DISK_BLOCK_BYTES = 4096 };

static const char *const SCRIPT_SUFFIXES[] = {".lua", NULL}, *const CONFIG_SUFFIXES[] = {".lua", ".xml", NULL};

/* Specs run under busted, never in the server, so saving one is no reason to reload. */
static bool is_spec(const char *path)
{
    const char *below_mod = strchr(path, '/');
    return below_mod && text_starts(below_mod, "/spec/");
}

/* Backups, and what someone has switched off by renaming it. */
static bool is_set_aside(const char *path)
{
    static const char *const MARKS[] = {"~",    "#",       ".bak",  ".backup", ".old",      ".orig",    ".rej",
                                        ".new", ".save",   ".swp",  ".tmp",    ".off",      ".example", ".sample",
                                        ".md",  ".rpmnew", "-dist", "-old",    ".disabled", ".dist"};
    for (size_t i = 0; i < COUNT_OF(MARKS); i++)
        if (text_ends(path, MARKS[i]))
            return true;
    return false;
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

/* These are only looked at for a warning, so a folder that cannot be listed whole has none. */
static Value list_others(Arena *arena, const char *folder, const char *const *suffixes)
{
    Value paths = V_EMPTY_LIST;
    FileFilter any = {.max_file_bytes = SIZE_MAX, .max_total_bytes = SIZE_MAX, .stamps_only = true};
    EACH_ENTRY (file, read_folder(arena, folder, any, &V_EMPTY_LIST))
        if (!has_suffix(file->key, suffixes) && !is_set_aside(file->key))
            value_push(arena, &paths, v_text(file->key));
    return paths;
}

Sources sources_read(Arena *arena, const Setup *setup, bool with_scripts, Value *problems)
{
    FileFilter config = sources_only(CONFIG_SUFFIXES, false);
    Sources sources = {.scripts = V_EMPTY_MAP};
    sources.config = read_folder(arena, setup->config, config, problems);
    sources.other_config = list_others(arena, setup->config, CONFIG_SUFFIXES);
    sources.shipped_config = read_folder(arena, arena_format(arena, "%s/config", setup->shipped), config, problems);
    if (with_scripts) {
        sources.scripts = read_folder(arena, setup->scripts, sources_only(SCRIPT_SUFFIXES, false), problems);
        sources.other_scripts = list_others(arena, setup->scripts, SCRIPT_SUFFIXES);
    }
    return sources;
}

const char *sources_stamp(Arena *arena, const char *folder)
{
    Value problems = V_EMPTY_LIST, stamps = read_folder(arena, folder, sources_only(CONFIG_SUFFIXES, true), &problems);
    Value listing = json_encode(arena, V_LIST(stamps, list_others(arena, folder, CONFIG_SUFFIXES), problems));
    return id_of(arena, listing.text, listing.count);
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
        if (!is_cut_short(value_get(before.scripts, file->key), file->value))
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
    value_add(arena, &record, "scripts", sources.scripts);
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
    return OK;
}
