#include "kernel/version/mods.h"

#include "kernel/lua/bridge.h"
#include "kernel/version/manifest.h"

#include <strings.h>

enum { MAX_CALLERS = 8 };

Value mod_file(Arena *arena, const Mod *mod, const char *path)
{
    return value_get(mod->version->sources.scripts, arena_format(arena, "%s/%s", mod->name, path));
}

Tally *mod_tally(const Call *call, Mod *mod)
{
    if (mod->tally.turn != call->turn->number)
        mod->tally = (Tally){.turn = call->turn->number};
    return &mod->tally;
}

static void find_mods(Call *call)
{
    Version *version = call->version;
    EACH_ENTRY (file, version->sources.scripts) {
        if (file_role(file->key) != FILE_LUA)
            continue;
        size_t size = strcspn(file->key, "/");
        const char *name = arena_copy(&version->arena, file->key, size);
        if (!file->key[size]) {
            version_warn(version, "scripts/%s:1: not loaded; a mod is a folder with mod.lua and init.lua in it", name);
        } else if (!mod_name_is_valid(name)) {
            version_problem(version,
                            "scripts/%s/mod.lua:1: rename this folder; a mod's name is up to %d letters, digits, _ and "
                            "-, and not \"server\"",
                            name, MOD_MAX_NAME);
        } else if (!map_get(&version->mods, name)) {
            Mod *mod = ARENA_NEW(&version->arena, Mod);
            *mod = (Mod){name, .version = version, .uses = V_EMPTY_LIST};
            map_put(&version->mods, name, mod);
        }
    }
}

/* An archive often unpacks with a folder around the mod's own, and some editors and disks change a name's case. */
static void report_missing(Call *call, const Mod *mod, const char *name, const char *advice)
{
    const char *folder = arena_format(call->arena, "%s/", mod->name), *end = arena_format(call->arena, "/%s", name);
    EACH_ENTRY (file, call->version->sources.scripts) {
        if (!text_starts(file->key, folder))
            continue;
        if (strcasecmp(file->key + strlen(folder), name) == 0)
            advice = arena_format(call->arena, "rename scripts/%s, since case matters", file->key);
        else if (text_equal(name, "mod.lua") && text_ends(file->key, end))
            advice = arena_format(call->arena, "there is a scripts/%s, so move that folder directly into scripts/",
                                  file->key);
    }
    version_problem(call->version, "scripts/%s%s:1: this file is missing; %s", folder, name, advice);
}

static bool read_manifest(Call *call, Mod *mod, DataFile *manifest)
{
    const char *path = arena_format(call->arena, "scripts/%s/mod.lua", mod->name);
    Value source = mod_file(call->arena, mod, "mod.lua");
    if (source.type == VALUE_NULL) {
        report_missing(call, mod, "mod.lua", "write it as: return { version = \"1.0.0\" }");
        return false;
    }
    if (!datafile_read(call, path, source, manifest))
        return false;
    /* First, since a mod for a later release may have fields that this one does not know. */
    const char *bounds = value_text(manifest->value, "gristmill");
    const char *unmet = bounds ? manifest_check_release(call->arena, bounds) : NULL;
    if (unmet)
        version_problem(call->version, "%s: %s", datafile_where(call->arena, manifest, "gristmill"), unmet);
    if (unmet || !datafile_check(call, manifest, &MANIFEST))
        return false;
    mod->manifest = value_copy(&call->version->arena, manifest->value);
    mod->number = arena_text(&call->version->arena, value_text(manifest->value, "version"));
    if (semver_is_valid(mod->number))
        return true;
    version_problem(call->version, "%s: version must be numbers and dots, such as \"1.2.0\"",
                    datafile_where(call->arena, manifest, "version"));
    return false;
}

static bool is_system(const Version *version, const char *name)
{
    EACH_SYSTEM (system, version->setup->systems)
        if (text_equal(system->name, name))
            return true;
    return false;
}

static const char *hint_for(Call *call, const char *typo)
{
    Guess guess = {typo};
    MAP_EACH (entry, &call->version->mods)
        guess_offer(&guess, entry->key);
    EACH_SYSTEM (system, call->version->setup->systems)
        guess_offer(&guess, system->name);
    return guess_hint(call->arena, &guess);
}

static void load_mod(Call *call, Mod *mod);

/* Loads what one requirement names, and says what that leaves `mod` able to be. */
static ModState satisfy(Call *call, Mod *mod, const char *text, bool optional, const char *where)
{
    Version *version = call->version;
    Requirement wanted;
    if (!requirement_parse(&version->arena, text, &wanted)) {
        version_problem(version, "%s: write \"%s\" as a name and perhaps bounds, such as \"bank >= 1.2, < 2\"", where,
                        text);
        return MOD_BROKEN;
    }
    value_push(&version->arena, &mod->uses, v_text(wanted.name));
    Mod *other = map_get(&version->mods, wanted.name);
    /* A system's own mod may have its name. */
    if (other == mod && is_system(version, wanted.name))
        other = NULL;
    if (other && other->state == MOD_LOADING) {
        version_problem(version, "%s: %s needs %s, which in turn needs %s", where, mod->name, other->name, mod->name);
        return MOD_BROKEN;
    }
    if (other)
        load_mod(call, other);
    if (other && other->state == MOD_BROKEN)
        return MOD_BROKEN;
    if (other && !requirement_admits(wanted, other->number)) {
        version_problem(version, "%s: %s needs %s, but that is at %s", where, mod->name, text, other->number);
        return MOD_BROKEN;
    }
    if (optional)
        return MOD_LOADING;
    if (!other && !is_system(version, wanted.name)) {
        version_problem(version, "%s: %s needs %s, which is not in scripts/%s", where, mod->name, wanted.name,
                        hint_for(call, wanted.name));
        return MOD_BROKEN;
    }
    if (other ? other->state == MOD_RUNNING : version_has_system(version, wanted.name))
        return MOD_LOADING;
    version_warn(version, "%s: %s is off, because it needs %s, which is off", where, mod->name, wanted.name);
    return MOD_SKIPPED;
}

static ModState satisfy_all(Call *call, Mod *mod, const DataFile *manifest, const char *field)
{
    ModState worst = MOD_LOADING;
    Value list = value_get(manifest->value, field);
    for (uint32_t i = 0; i < list.count; i++) {
        const char *where = datafile_where(call->arena, manifest, arena_format(call->arena, "%s[%u]", field, i + 1));
        ModState state = satisfy(call, mod, list.items[i].text, text_equal(field, "optional"), where);
        worst = MAX(worst, state);
    }
    return worst;
}

/* A file that is only required later, or by a rare path, must not hide a syntax error until then. */
static bool check_syntax(Call *call, Mod *mod)
{
    Version *version = call->version;
    const char *folder = arena_format(call->arena, "%s/", mod->name);
    bool sound = true;
    EACH_ENTRY (file, version->sources.scripts) {
        if (!text_starts(file->key, folder) || file_role(file->key) != FILE_LUA)
            continue;
        Run run = {.arena = call->arena, .watchdog = version->watchdog, .budget_ms = version->limits.load_budget_ms};
        Status status = vm_check_syntax(mod->vm, &run, arena_format(call->arena, "scripts/%s", file->key), file->value);
        if (status.error)
            version_problem(version, "%s", status.error->message);
        sound &= !status.error;
    }
    return sound;
}

/* A problem is one line, so it names only the places. The first of a traceback is in the message already. */
static const char *callers_of(Arena *arena, const Error *error)
{
    Buffer text = {arena};
    Value lines = error_traceback(error);
    for (uint32_t i = 1; i < lines.count && i <= MAX_CALLERS; i++) {
        const char *line = lines.items[i].text, *end = strstr(line, ": ");
        if (end && !strstr(error->message, arena_copy(arena, line, (size_t)(end + 1 - line))))
            buffer_format(&text, "%s%.*s", text.size ? ", " : " (reached from ", (int)(end - line), line);
    }
    return text.size ? arena_format(arena, "%s)", buffer_text(&text)) : "";
}

static bool run_init(Call *call, Mod *mod)
{
    Version *version = call->version;
    const char *path = arena_format(call->arena, "scripts/%s/init.lua", mod->name);
    Value source = mod_file(call->arena, mod, "init.lua"), exports = V_NULL;
    if (source.type == VALUE_NULL) {
        report_missing(call, mod, "init.lua", "it is where a mod starts");
        return false;
    }
    Run run = {.arena = call->arena,
               .watchdog = version->watchdog,
               .budget_ms = version->limits.load_budget_ms,
               .context = call,
               .loading = true};
    Status status = vm_run_file(mod->vm, &run, path, source, &exports);
    mod->exports = value_copy(&version->arena, exports);
    if (status.error && status.error->refusal)
        version_problem(version, "%s:1: %s", path, status.error->message);
    else if (status.error)
        version_problem(version, "%s%s", status.error->message, callers_of(call->arena, status.error));
    return !status.error;
}

/* Depth first: each requirement loads before the mod that names it, and meeting a mod that is still loading means a
 * circle. A mod's state is the worst of what its requirements leave it, in the order of ModState. Its files are checked
 * for syntax even if it cannot run, so that one reload lists every problem. */
static void load_mod(Call *call, Mod *mod)
{
    if (mod->state != MOD_FOUND)
        return;
    mod->state = MOD_LOADING;
    DataFile manifest;
    ModState state = MOD_BROKEN;
    if (read_manifest(call, mod, &manifest)) {
        ModState required = satisfy_all(call, mod, &manifest, "requires");
        ModState optional = satisfy_all(call, mod, &manifest, "optional");
        state = MAX(required, optional);
    }
    bridge_open(mod);
    if (!check_syntax(call, mod))
        state = MOD_BROKEN;
    if (state == MOD_LOADING)
        state = run_init(call, mod) ? MOD_RUNNING : MOD_BROKEN;
    vm_tidy(mod->vm);
    mod->state = state;
    if (state == MOD_RUNNING)
        value_push(&call->version->arena, &call->version->load_order, v_text(mod->name));
}

void mods_load(Call *call)
{
    find_mods(call);
    MAP_EACH (entry, &call->version->mods)
        load_mod(call, entry->value);
}

static Vm *vm_in(const Version *version, const char *name)
{
    return ((const Mod *)map_get(&version->mods, name))->vm;
}

bool mods_replace_spoiled(Arena *arena, Version *version, Version *fresh, Value *replaced)
{
    *replaced = V_EMPTY_LIST;
    EACH_ITEM (name, version->load_order)
        if (!vm_pair(vm_in(version, name->text), vm_in(fresh, name->text)))
            return false;
    EACH_ITEM (name, version->load_order) {
        if (!vm_is_spoiled(vm_in(version, name->text)))
            continue;
        vm_swap(vm_in(version, name->text), vm_in(fresh, name->text));
        bridge_reattach(map_get(&version->mods, name->text));
        value_push(arena, replaced, *name);
    }
    version->spoiled = false;
    return true;
}
