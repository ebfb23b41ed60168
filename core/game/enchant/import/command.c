#include "game/enchant/import/command.h"

#include "base/compose.h"
#include "base/files.h"
#include "game/enchant/catalogue.h"
#include "game/enchant/import/comparison.h"
#include "game/enchant/import/sources.h"
#include "game/enchant/import/writer.h"
#include "game/enchant/scrolls.h"
#include "game/enchant/xml/tables.h"
#include "kernel/version/build.h"

#include <errno.h>
#include <sys/stat.h>

enum { DEFAULT_MAX_LEVEL = 25 };

static Status read_back(Arena *arena, Value files, int max_level, OddsTable *table)
{
    XmlReader reader = {arena, .problems = V_EMPTY_LIST, .warnings = V_EMPTY_LIST};
    tables_read_scrolls(&reader, files, max_level, table);
    if (reader.problems.count)
        return refusal(arena, "unreadable", "the scrolls cannot be carried over, and nothing was written:\n%s",
                       text_join(arena, reader.problems, "\n"));
    return OK;
}

static bool is_scroll_file(const char *path)
{
    return text_starts(path, "enchant/") && text_ends(path, ".xml");
}

/* What `check` would say of this site once the files were in config/enchant/, that it does not say already. */
static Value try_on_site(Arena *arena, const Version *site, Value files)
{
    Sources sources = site->sources;
    bool has_own = false;
    EACH_ENTRY (file, sources.config)
        has_own |= is_scroll_file(file->key);
    sources.config = value_copy(arena, sources.config);
    EACH_ENTRY (file, has_own ? V_NULL : sources.shipped_config)
        if (is_scroll_file(file->key))
            value_set(arena, &sources.config, file->key, file->value);
    EACH_ENTRY (file, files)
        value_set(arena, &sources.config, arena_format(arena, "enchant/%s", file->key), file->value);
    value_sort(&sources.config);
    Version *trial = version_build(site->setup, sources, V_NULL);
    Value problems = V_EMPTY_LIST;
    EACH_ITEM (problem, trial->problems)
        if (!value_lists(site->problems, problem->text))
            value_push(arena, &problems, value_copy(arena, *problem));
    version_free(trial);
    return problems;
}

static Status write_files(Arena *arena, const char *folder, Value files, Value *paths)
{
    *paths = V_EMPTY_LIST;
    EACH_ENTRY (file, files) {
        const char *path = arena_format(arena, "%s/%s", folder, file->key);
        if (lstat(path, &(struct stat){0}) == 0)
            return refusal(
                arena, "exists",
                "%s is there already, so nothing was written; give --to a new folder, and then copy the files over",
                path);
        value_push(arena, paths, v_text(path));
    }
    TRY(folder_create(arena, folder, 0755));
    for (uint32_t i = 0; i < files.count; i++)
        if (!file_replace(arena, paths->items[i].text, files.entries[i].value))
            return fail(arena, "io", "%s: cannot be written: %s", paths->items[i].text, strerror(errno));
    return OK;
}

static void print_list(Buffer *text, const char *title, Value list)
{
    if (list.count)
        buffer_format(text, "\n%s:\n  %s\n", title, text_join(text->arena, list, "\n  "));
}

static void print_report(Invocation *invocation)
{
    Buffer *text = &invocation->text;
    Value result = invocation->result;
    buffer_format(text, "%s: read as %s.\n", value_text(invocation->options, "path"), value_text(result, "format"));
    comparison_print(text, value_get(result, "odds"));
    print_list(text, "Assumed", value_get(result, "assumed"));
    print_list(text, "Left out", value_get(result, "left_out"));
    print_list(text, "To mend before this site will load them", value_get(result, "problems"));
    print_list(text, arena_format(text->arena, "Wrote %d scrolls", (int)value_int(result, "scrolls")),
               value_get(result, "files"));
    buffer_format(text, "\nTo use them, put them in config/enchant/ in place of the files of the same names, and run "
                        "gristmill check.\n");
}

/* The odds can be read even where the site has mistakes, such as their file dropped among ours. */
static Status import_for_site(Invocation *invocation, const Version *site)
{
    Arena *arena = invocation->arena;
    const char *path = value_text(invocation->options, "path");
    Import import = {.reader = {arena, .problems = V_EMPTY_LIST, .warnings = V_EMPTY_LIST},
                     .assumed = V_EMPTY_LIST,
                     .left_out = V_EMPTY_LIST};
    Dialect dialect;
    OddsTable imported = {0};
    Value paths;
    int max_level = (int)value_int(enchant_config(site), "max_level");
    max_level = max_level ? max_level : DEFAULT_MAX_LEVEL;
    TRY(import_read(&import, path, &dialect));
    Value files = import_write(
        &import, text_repair(arena_format(arena, "%s, which is %s", path, DIALECT_NAMES[dialect])), max_level);
    TRY(read_back(arena, files, max_level, &imported));
    TRY(write_files(arena, value_text(invocation->options, "to"), files, &paths));
    invocation->result = value_copy(arena, V_MAP({"format", v_text(DIALECT_NAMES[dialect])}, {"files", paths},
                                                 {"scrolls", v_int((int64_t)imported.scroll_count)},
                                                 {"assumed", import.assumed}, {"left_out", import.left_out}));
    value_add(arena, &invocation->result, "problems", try_on_site(arena, site, files));
    value_add(arena, &invocation->result, "odds",
              comparison_make(arena, &import, &imported, scrolls_table(site), max_level));
    print_report(invocation);
    return OK;
}

Status import_command(Invocation *invocation)
{
    Version *site = version_read(&invocation->setup, V_NULL, V_NULL);
    Status status = import_for_site(invocation, site);
    version_free(site);
    return status;
}
