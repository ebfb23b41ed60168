#include "kernel/version/sources.h"

#include "base/files.h"
#include "base/json.h"
#include "base/rng.h"

static const char *const SCRIPT_SUFFIXES[] = {".lua", NULL}, *const CONFIG_SUFFIXES[] = {".lua", ".xml", NULL};

/* Specs run under busted, never in the server, so saving one is no reason to reload. */
static bool is_spec(const char *path)
{
    const char *below_mod = strchr(path, '/');
    return below_mod && text_starts(below_mod, "/spec/");
}

static Value read_folder(Arena *arena, const char *folder, const char *const *suffixes, bool stamps_only,
                         Value *problems)
{
    Value files = V_EMPTY_MAP, kept = V_EMPTY_MAP;
    FileFilter filter = {suffixes, SOURCE_MAX_FILE_BYTES, SOURCE_MAX_TOTAL_BYTES, stamps_only};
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

Sources sources_read(Arena *arena, const Setup *setup, bool with_scripts, Value *problems)
{
    Sources sources = {.scripts = V_EMPTY_MAP};
    sources.config = read_folder(arena, setup->config, CONFIG_SUFFIXES, false, problems);
    sources.shipped_config =
        read_folder(arena, arena_format(arena, "%s/config", setup->shipped), CONFIG_SUFFIXES, false, problems);
    if (with_scripts)
        sources.scripts = read_folder(arena, setup->scripts, SCRIPT_SUFFIXES, false, problems);
    return sources;
}

const char *sources_stamp(Arena *arena, const char *folder)
{
    Value problems = V_EMPTY_LIST, stamps = read_folder(arena, folder, CONFIG_SUFFIXES, true, &problems);
    Value listing = json_encode(arena, V_LIST(stamps, problems));
    return id_of(arena, listing.text, listing.count);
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
