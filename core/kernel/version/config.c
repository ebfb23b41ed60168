#include "kernel/version/config.h"

#include "base/json.h"
#include "kernel/version/unread.h"
#include "script/outline.h"

#define OVERRIDES "overrides"

/* "mods.fishing" is in "mods/fishing.lua". */
static const char *file_of(Arena *arena, const char *name)
{
    char *path = arena_format(arena, "%s.lua", name);
    char *dot = strchr(path, '.');
    if (dot < path + strlen(name))
        *dot = '/';
    return path;
}

static const Schema *schema_below(const Schema *schema, const char *key)
{
    if (schema && schema->type == SCHEMA_MAP)
        return schema->of;
    return schema ? schema_field(schema->fields, key) : NULL;
}

/* A key that the schema lacks is set all the same, so that the check names it and offers the nearest. */
static void override(Arena *arena, Value *table, const Schema *schema, const char *path, const char *typed)
{
    size_t size = strcspn(path, ".");
    const char *key = arena_copy(arena, path, size);
    const Schema *inner = schema_below(schema, key);
    Value value = inner ? schema_read(arena, inner, typed) : v_text(typed);
    if (path[size] && inner) {
        value = value_get(*table, key);
        value = value.type == VALUE_MAP ? value : V_EMPTY_MAP;
        override(arena, &value, inner, path + size + 1, typed);
    }
    value_set(arena, table, key, value);
}

static void apply_overrides(Call *call, const char *name, const Schema *schema, DataFile *file)
{
    const char *prefix = arena_format(call->arena, "%s.", name);
    EACH_ENTRY (setting, call->version->setup->overrides) {
        if (!text_starts(setting->key, prefix))
            continue;
        const char *path = setting->key + strlen(prefix);
        override(call->arena, &file->value, schema, path, setting->value.text);
        value_set(call->arena, &file->overridden, path, v_text(arena_format(call->arena, "--set %s", setting->key)));
    }
}

static const DataFile *own_settings(Call *call)
{
    const Definition *read = version_find(call->version, OVERRIDES, "");
    if (read)
        return read->spec;
    DataFile *file = ARENA_NEW(call->arena, DataFile);
    if (!datafile_read(call, "config/" OVERRIDES ".lua", value_get(call->version->sources.config, OVERRIDES ".lua"),
                       file))
        file->value = V_EMPTY_MAP;
    version_append(call, OVERRIDES, (Definition){"", .spec = file});
    return file;
}

/* `path` leads to `table` within `file`, which is the config called `name`. */
static void merge(Call *call, DataFile *file, const char *name, const char *path, Value *table, Value settings)
{
    EACH_ENTRY (setting, settings) {
        const char *inner = arena_format(call->arena, "%s%s%s", path, *path ? "." : "", setting->key);
        Value value = value_get(*table, setting->key);
        bool is_table =
            setting->value.type == VALUE_MAP || (setting->value.type == VALUE_LIST && !setting->value.count);
        if (value.type == VALUE_MAP && is_table) {
            merge(call, file, name, inner, &value, setting->value);
        } else {
            value = setting->value;
            const char *where =
                datafile_where(call->arena, own_settings(call), arena_format(call->arena, "%s.%s", name, inner));
            value_set(call->arena, &file->overridden, inner, v_text(where));
        }
        value_set(call->arena, table, setting->key, value);
    }
}

static void apply_own_settings(Call *call, const char *name, DataFile *file)
{
    const char *dot = strchr(name, '.');
    Value settings = value_get(own_settings(call)->value, arena_copy(call->arena, name, strcspn(name, ".")));
    merge(call, file, name, "", &file->value, dot ? value_get(settings, dot + 1) : settings);
}

static bool same_value(Arena *arena, Value a, Value b)
{
    return text_equal(json_encode(arena, a).text, json_encode(arena, b).text);
}

/* One part of a config file: as it came, as the admin has it, and with overrides.lua laid over that. */
typedef struct Layers {
    Value shipped, edited, in_force;
} Layers;

static void warn_of_overridden(Call *call, const DataFile *file, const char *path, Layers layers)
{
    Arena *arena = call->arena;
    EACH_ENTRY (entry, layers.edited) {
        const char *inner = arena_format(arena, "%s%s%s", path, *path ? "." : "", entry->key);
        Layers below = {.shipped = value_get(layers.shipped, entry->key),
                        .edited = entry->value,
                        .in_force = value_get(layers.in_force, entry->key)};
        if (entry->value.type == VALUE_MAP)
            warn_of_overridden(call, file, inner, below);
        else if (!same_value(arena, below.edited, below.in_force) && !same_value(arena, below.edited, below.shipped))
            version_warn(call->version, "%s:%d: this edit of %s does nothing, since %s sets it too", file->path,
                         outline_line(file->outline, inner), inner, datafile_where(arena, file, inner));
    }
}

/* Replacing a shipped value is what overrides.lua is for, but one that the admin has edited was meant to count. */
static void check_overridden(Call *call, const DataFile *file, Value edited, Value shipped_source)
{
    DataFile shipped;
    if (file->overridden.count && datafile_read(call, file->path, shipped_source, &shipped))
        warn_of_overridden(call, file, "",
                           (Layers){.shipped = shipped.value, .edited = edited, .in_force = file->value});
}

static void check_own_setting(Call *call, const char *name, Value settings)
{
    Version *version = call->version;
    const char *where = datafile_where(call->arena, own_settings(call), name);
    bool is_mods = text_equal(name, "mods"), is_read = is_mods || version_find(version, "config", name);
    if (!is_read && text_starts(name, "mods."))
        version_warn(version, "%s: no mod reads %s", where, name);
    else if (!is_read)
        version_problem(version, "%s: there is no config called \"%s\"%s", where, name,
                        version_hint(call->arena, version, "config", name));
    else if (settings.type != VALUE_MAP && (settings.type != VALUE_LIST || settings.count))
        version_problem(version, "%s: write %s = { name = value }", where, name);
}

static void check_own_settings(Call *call)
{
    Value all = own_settings(call)->value;
    EACH_ENTRY (entry, all) {
        if (strchr(entry->key, '.'))
            version_problem(call->version, "%s: write \"%s\" as tables within tables",
                            datafile_where(call->arena, own_settings(call), entry->key), entry->key);
        else
            check_own_setting(call, entry->key, entry->value);
    }
    EACH_ENTRY (entry, value_get(all, "mods"))
        check_own_setting(call, arena_format(call->arena, "mods.%s", entry->key), entry->value);
}

bool config_load(Call *call, const char *name, const Schema *schema)
{
    Version *version = call->version;
    const char *path = file_of(call->arena, name);
    Value source = value_get(version->sources.config, path);
    if (source.type == VALUE_NULL)
        source = value_get(version->sources.shipped_config, path);

    DataFile *file = ARENA_NEW(call->arena, DataFile);
    bool sound = datafile_read(call, arena_format(call->arena, "config/%s", path), source, file);
    if (sound) {
        Value edited = value_copy(call->arena, file->value);
        apply_own_settings(call, name, file);
        check_overridden(call, file, edited, value_get(version->sources.shipped_config, path));
        apply_overrides(call, name, schema, file);
        sound = datafile_check(call, file, schema);
    }
    if (!sound) {
        file->value = V_EMPTY_MAP;
        schema_check_all(call->arena, schema, "", &file->value, &V_EMPTY_LIST);
    }
    /* `spec` is good for as long as the build's own arena. */
    version_append(call, "config", (Definition){name, .spec = file, .data = file->value, .where = file->path});
    return sound;
}

const char *config_where(Call *call, const char *name, const char *key)
{
    return datafile_where(call->arena, version_find(call->version, "config", name)->spec, key);
}

static Value xml_in(Arena *arena, Value files, const char *prefix)
{
    Value found = V_EMPTY_MAP;
    EACH_ENTRY (file, files)
        if (text_starts(file->key, prefix) && text_ends(file->key, ".xml") && !strchr(file->key + strlen(prefix), '/'))
            value_add(arena, &found, file->key, file->value);
    return found;
}

Value config_folder(Call *call, const char *folder)
{
    const char *prefix = arena_format(call->arena, "%s/", folder);
    Value files = xml_in(call->arena, call->version->sources.config, prefix);
    EACH_ENTRY (file, files)
        version_append(call, "XML file", (Definition){file->key});
    version_append(call, CONFIG_XML_FOLDER,
                   (Definition){.name = prefix, .data = V_MAP({"shipped", v_bool(!files.count)})});
    return files.count ? files : xml_in(call->arena, call->version->sources.shipped_config, prefix);
}

void config_check_unused(Call *call)
{
    Version *version = call->version;
    Value files = V_LIST(v_text(OVERRIDES ".lua"));
    EACH_DEFINITION (file, version, "XML file")
        value_push(call->arena, &files, v_text(file->name));
    EACH_DEFINITION (config, version, "config")
        value_push(call->arena, &files, v_text(file_of(call->arena, config->name)));
    unread_check_config(call, files);
    check_own_settings(call);
    EACH_ENTRY (setting, version->setup->overrides) {
        bool read = false;
        EACH_DEFINITION (config, version, "config")
            read |= text_starts(setting->key, arena_format(call->arena, "%s.", config->name));
        const char *first = arena_copy(call->arena, setting->key, strcspn(setting->key, "."));
        /* A mod that is taken away must not make every later reload fail. */
        if (!read && text_equal(first, "mods"))
            version_warn(version, "--set %s: no mod reads this key", setting->key);
        else if (!read)
            version_problem(version, "--set %s: there is no such key%s", setting->key,
                            version_hint(call->arena, version, "config", first));
    }
}
