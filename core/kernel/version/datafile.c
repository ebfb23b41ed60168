#include "kernel/version/datafile.h"

#include "script/outline.h"
#include "script/proofread.h"

enum { MEMORY_BYTES = 32 << 20, BUDGET_MS = 500 };

/* Lua knows no line for a value that has no name among others that have, as in `max = 10,000`. */
static const char *explain(Arena *arena, const char *path, Value source, Status status)
{
    Value outline =
        strstr(status.error->message, VM_MIXED_TABLE) ? outline_read(arena, source.text, &V_EMPTY_LIST) : V_NULL;
    const char *previous = "";
    EACH_ENTRY (entry, outline) {
        size_t table = text_ends(entry->key, "[1]") ? strlen(entry->key) - strlen("[1]") : SIZE_MAX;
        bool follows_field = table != SIZE_MAX && strncmp(previous, entry->key, table) == 0 && previous[table] &&
                             (!table || previous[table] == '.');
        if (follows_field)
            return arena_format(arena,
                                "%s:%d: a value here has no name; write numbers without commas, and lists in { }", path,
                                (int)entry->value.integer);
        previous = entry->key;
    }
    const char *message = status.error->message;
    if (strstr(message, "near <eof>") || strstr(message, "near '<eof>'"))
        return arena_format(arena, "%s; the file ends too soon, so a } is missing or it was cut short", message);
    if (strstr(message, "<eof> expected") || strstr(message, "'<eof>' expected"))
        return arena_format(arena, "%s; nothing may follow the table that is returned, so put settings inside it",
                            message);
    return message;
}

bool datafile_read(Call *call, const char *path, Value source, DataFile *file)
{
    Version *version = call->version;
    *file = (DataFile){.path = path, .value = V_EMPTY_MAP, .outline = V_EMPTY_MAP, .overridden = V_EMPTY_MAP};
    if (source.type == VALUE_NULL)
        return true;
    Vm *vm = vm_new((VmOptions){.memory_bytes = MEMORY_BYTES, .strict_globals = true});
    Status status = vm_run_file(vm, &(Run){.arena = call->arena, .watchdog = version->watchdog, .budget_ms = BUDGET_MS},
                                path, source, &file->value);
    vm_free(vm);
    if (status.error) {
        version_problem(version, "%s", explain(call->arena, path, source, status));
        return false;
    }
    if (file->value.type == VALUE_LIST && !file->value.count)
        file->value = V_EMPTY_MAP;
    if (file->value.type != VALUE_MAP) {
        version_problem(version, "%s:1: this file %smust end by returning a table, as in: return { name = value }",
                        path, source.count ? "" : "is empty; it ");
        return false;
    }
    EACH_ENTRY (unused, proofread_unused(call->arena, source.text))
        version_warn(version, "%s:%d: %s is set but never used, so this does nothing; settings go inside return { }",
                     path, (int)unused->value.integer, unused->key);
    Value repeats = V_EMPTY_LIST;
    file->outline = outline_read(call->arena, source.text, &repeats);
    EACH_ITEM (repeat, repeats)
        version_problem(version, "%s:%d: %s is set twice; it is also on line %d", path, (int)value_int(*repeat, "line"),
                        value_text(*repeat, "path"), (int)value_int(*repeat, "first_line"));
    return !repeats.count;
}

const char *datafile_where(Arena *arena, const DataFile *file, const char *key)
{
    EACH_ENTRY (override, file->overridden)
        if (text_starts(key, override->key) && strchr(".[", key[strlen(override->key)]))
            return override->value.text;
    return arena_format(arena, "%s:%d", file->path, outline_line(file->outline, key));
}

bool datafile_check(Call *call, DataFile *file, const Schema *schema)
{
    Value problems = V_EMPTY_LIST;
    schema_check_all(call->arena, schema, "the table", &file->value, &problems);
    EACH_ITEM (problem, problems)
        version_problem(call->version, "%s: %s", datafile_where(call->arena, file, value_text(*problem, "path")),
                        value_text(*problem, "message"));
    return !problems.count;
}
