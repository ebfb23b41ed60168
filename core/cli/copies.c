#include "cli/copies.h"

#include "base/files.h"
#include "base/json.h"
#include "base/log.h"
#include "base/rng.h"
#include "cli/rehearsal.h"
#include "cli/shipped.h"

#include <errno.h>
#include <libgen.h>
#include <stdio.h>
#include <unistd.h>

#define META_MANIFEST "manifest"

static Status read_shipped(Arena *arena, const Setup *setup, const char *example, Value *files, Value *hashes)
{
    TRY(shipped_files(arena, setup, example, files));
    *hashes = V_EMPTY_MAP;
    EACH_ENTRY (file, *files)
        value_add(arena, hashes, file->key, v_text(id_of(arena, file->value.text, file->value.count)));
    value_sort(hashes);
    return OK;
}

/* Null if there is no such file. */
static Status read_own(Arena *arena, const char *folder, const char *path, Value *bytes)
{
    const char *file = arena_format(arena, "%s/%s", folder, path);
    *bytes = V_NULL;
    return access(file, F_OK) == 0 ? file_read(arena, file, SHIPPED_MAX_FILE_BYTES, bytes) : OK;
}

static Status read_manifest(Arena *arena, const char *folder, Value *manifest)
{
    TRY(read_own(arena, folder, COPIES_MANIFEST, manifest));
    Status status =
        manifest->type == VALUE_NULL ? OK : json_decode(arena, manifest->text, manifest->count, 2, manifest);
    return status.error ? refusal(arena, "bad_json", "%s/" COPIES_MANIFEST ": %s", folder, status.error->message) : OK;
}

/* Null `bytes` delete it. */
static Status write_own(Arena *arena, const char *folder, const char *path, Value bytes)
{
    const char *file = arena_format(arena, "%s/%s", folder, path);
    TRY(folder_create(arena, dirname(arena_text(arena, file)), 0755));
    bool done = bytes.type == VALUE_NULL ? unlink(file) == 0 : file_replace(arena, file, bytes);
    return done ? OK : fail(arena, "io", "%s: cannot be written: %s", file, strerror(errno));
}

typedef struct Upgrade {
    Arena *arena;
    const char *folder;
    Value files;          /* of this release */
    Value hashes, before; /* of those, and of the ones that the copies came from */
    Value held;           /* a list of the mods, as in "scripts/town/", that stay as they are */
    /* What `plan` makes. */
    Value writes;   /* path → bytes, or null to delete */
    Value followed; /* the next manifest's `files` */
    CopyChanges *changes;
} Upgrade;

static Status hash_own(const Upgrade *upgrade, const char *path, const char **hash)
{
    Value own;
    TRY(read_own(upgrade->arena, upgrade->folder, path, &own));
    *hash = own.type == VALUE_NULL ? NULL : id_of(upgrade->arena, own.text, own.count);
    return OK;
}

/* As in "scripts/town/", or NULL outside any mod. */
static const char *mod_of(Arena *arena, const char *path)
{
    const char *end = text_starts(path, "scripts/") ? strchr(path + strlen("scripts/"), '/') : NULL;
    return end ? arena_copy(arena, path, (size_t)(end + 1 - path)) : NULL;
}

static Status is_edited(const Upgrade *upgrade, const char *path, bool *edited)
{
    const char *theirs;
    TRY(hash_own(upgrade, path, &theirs));
    *edited = theirs && !text_equal(theirs, value_text(upgrade->before, path)) &&
              !text_equal(theirs, value_text(upgrade->hashes, path));
    return OK;
}

/* Nothing is added to a mod that the admin has deleted, or to one of their own that a release has given the
 * same name. */
static Status takes_new_files(const Upgrade *upgrade, const char *mod, bool *takes)
{
    const char *start = arena_format(upgrade->arena, "%sinit.lua", mod), *theirs;
    bool was_shipped = value_has(upgrade->before, start);
    TRY(hash_own(upgrade, start, &theirs));
    *takes = was_shipped ? theirs != NULL : !theirs || text_equal(theirs, value_text(upgrade->hashes, start));
    return OK;
}

/* A file that the admin has edited may still need one that the release has dropped. */
static Status has_edits(const Upgrade *upgrade, const char *mod, bool *edited)
{
    *edited = false;
    EACH_ENTRY (file, upgrade->before)
        if (!*edited && text_starts(file->key, mod))
            TRY(is_edited(upgrade, file->key, edited));
    return OK;
}

static Status update(Upgrade *upgrade, const char *path)
{
    Arena *arena = upgrade->arena;
    const char *was = value_text(upgrade->before, path), *now = value_text(upgrade->hashes, path), *theirs,
               *mod = mod_of(arena, path);
    if (text_equal(was, now))
        return OK;
    TRY(hash_own(upgrade, path, &theirs));
    if (text_equal(theirs, now) || (was && !theirs))
        return OK;
    bool kept = !text_equal(theirs, was);
    if (mod && !now)
        TRY(has_edits(upgrade, mod, &kept));
    if (!kept && value_lists(upgrade->held, mod))
        return OK;
    value_push(arena, kept ? &upgrade->changes->kept : &upgrade->changes->updated, v_text(path));
    if (!kept || now)
        value_add(arena, &upgrade->writes, kept ? arena_format(arena, "%s.new", path) : path,
                  value_get(upgrade->files, path));
    return OK;
}

static Status plan(Upgrade *upgrade)
{
    Arena *arena = upgrade->arena;
    upgrade->writes = upgrade->followed = V_EMPTY_MAP;
    upgrade->changes->updated = upgrade->changes->kept = V_EMPTY_LIST;
    EACH_ENTRY (file, upgrade->hashes) {
        bool takes = true;
        const char *mod = mod_of(arena, file->key);
        if (mod && !value_has(upgrade->before, file->key))
            TRY(takes_new_files(upgrade, mod, &takes));
        if (!takes)
            continue;
        TRY(update(upgrade, file->key));
        if (!value_lists(upgrade->held, mod))
            value_add(arena, &upgrade->followed, file->key, file->value);
    }
    EACH_ENTRY (old, upgrade->before) {
        if (!value_has(upgrade->hashes, old->key))
            TRY(update(upgrade, old->key));
        if (value_lists(upgrade->held, mod_of(arena, old->key)))
            value_add(arena, &upgrade->followed, old->key, old->value);
    }
    return OK;
}

/* Holds each mod that one of these texts starts with a path into, and that the plan would change. */
static bool hold_mods_of(Upgrade *upgrade, Value texts)
{
    uint32_t count = upgrade->held.count;
    EACH_ITEM (text, texts) {
        const char *mod = mod_of(upgrade->arena, text->text);
        EACH_ITEM (path, mod ? upgrade->changes->updated : V_NULL)
            if (text_starts(path->text, mod) && !value_lists(upgrade->held, mod))
                value_push(upgrade->arena, &upgrade->held, v_text(mod));
    }
    return upgrade->held.count > count;
}

/* An edited file stays while those round it move on, and the mix may not load. Then mods are held back whole until it
 * does: first those with such files, then those that fail without their new versions, and at worst all. If even that
 * does not load, the fault is not the upgrade's, and nothing is held. */
static Status plan_to_fit(Upgrade *upgrade, const Setup *setup)
{
    CopyChanges *changes = upgrade->changes;
    TRY(plan(upgrade));
    if (!upgrade->before.count || !changes->updated.count)
        return OK;
    for (Value problems;
         (problems = rehearsal_problems(upgrade->arena, *setup, upgrade->folder, upgrade->writes)).count;) {
        if (!upgrade->held.count)
            changes->misfit = problems.items[0].text;
        if (!hold_mods_of(upgrade, changes->kept) && !hold_mods_of(upgrade, problems) &&
            !hold_mods_of(upgrade, changes->updated)) {
            upgrade->held = V_EMPTY_LIST;
            return plan(upgrade);
        }
        TRY(plan(upgrade));
    }
    return OK;
}

static Value release_of(Arena *arena, Value hashes)
{
    Value json = json_encode(arena, hashes);
    return v_text(id_of(arena, json.text, json.count));
}

Status copies_update(Arena *arena, const Setup *setup, const char *folder, const char *example, CopyChanges *changes)
{
    Upgrade upgrade = {.arena = arena, .folder = folder, .held = V_EMPTY_LIST, .changes = changes};
    Value manifest;
    *changes = (CopyChanges){0};
    TRY(read_manifest(arena, folder, &manifest));
    example = example ? example : value_text(manifest, "example");
    TRY(read_shipped(arena, setup, example, &upgrade.files, &upgrade.hashes));
    upgrade.before = value_get(manifest, "files");
    if (manifest.type == VALUE_NULL)
        TRY(write_own(arena, folder, COPIES_MANIFEST, json_encode(arena, V_MAP({"example", v_text(example)}))));
    TRY(plan_to_fit(&upgrade, setup));
    changes->held = upgrade.held;
    EACH_ENTRY (write, upgrade.writes)
        TRY(write_own(arena, folder, write->key, write->value));
    Value release = upgrade.held.count ? value_get(manifest, "release") : release_of(arena, upgrade.hashes);
    return write_own(arena, folder, COPIES_MANIFEST,
                     json_encode_pretty(arena, V_MAP({"release", release}, {"example", v_text(example)},
                                                     {"files", upgrade.followed})));
}

static Status store_manifest(Call *call)
{
    return tx_put(call->tx, &META_TABLE, META_MANIFEST, *call_data(call, Value));
}

void copies_note(Host *host, const char *folder)
{
    SCRATCH(arena);
    Value files, hashes, manifest;
    if (read_manifest(&arena, folder, &manifest).error || manifest.type == VALUE_NULL ||
        read_shipped(&arena, host->setup, value_text(manifest, "example"), &files, &hashes).error)
        return;
    if (!text_equal(value_text(manifest, "release"), release_of(&arena, hashes).text))
        log_warn("config/ and scripts/ are from another release; run gristmill upgrade, which keeps your edits");
    host_transact(host, "noting where the files came from", store_manifest, CALL_DATA(Value, &manifest));
}

/* An edit that the server had not accepted is kept, under a name that it does not read. */
static Status switch_off_edits(Arena *arena, const char *folder, Value on_disk, Value in_force)
{
    EACH_ENTRY (file, on_disk) {
        Value accepted = value_get(in_force, file->key);
        const char *path = arena_format(arena, "%s/%s", folder, file->key);
        if (accepted.type != VALUE_NULL && accepted.count == file->value.count &&
            memcmp(accepted.text, file->value.text, accepted.count) == 0)
            continue;
        if (rename(path, arena_format(arena, "%s.off", path)) != 0)
            return fail(arena, "io", "%s: cannot be renamed: %s", path, strerror(errno));
    }
    return OK;
}

static Status restore_part(Arena *arena, const char *folder, Value on_disk, Value in_force)
{
    TRY(folder_create(arena, folder, 0755));
    TRY(switch_off_edits(arena, folder, on_disk, in_force));
    EACH_ENTRY (file, in_force)
        if (access(arena_format(arena, "%s/%s", folder, file->key), F_OK) != 0)
            TRY(write_own(arena, folder, file->key, file->value));
    return OK;
}

Status copies_restore(Tx *tx, Setup setup, const char *folder)
{
    Arena *arena = tx->arena;
    Value manifest;
    Sources sources = {0};
    TRY(sources_restore(tx, &sources, &(bool){false}));
    setup.config = arena_format(arena, "%s/config", folder);
    setup.scripts = arena_format(arena, "%s/scripts", folder);
    Sources on_disk = sources_read(arena, &setup, true, &V_EMPTY_LIST);
    TRY(restore_part(arena, setup.config, on_disk.config, sources.config));
    TRY(restore_part(arena, setup.scripts, on_disk.scripts, sources.scripts));
    TRY(tx_get(tx, &META_TABLE, META_MANIFEST, &manifest));
    return manifest.type == VALUE_NULL ? OK
                                       : write_own(arena, folder, COPIES_MANIFEST, json_encode_pretty(arena, manifest));
}
