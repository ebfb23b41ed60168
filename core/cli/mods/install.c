#include "base/compose.h"
#include "base/files.h"
#include "cli/mods/archive.h"
#include "cli/mods/git.h"
#include "cli/mods/installed.h"
#include "cli/mods/reach.h"
#include "cli/mods/trial.h"
#include "cli/subcommands.h"
#include "kernel/version/manifest.h"

static Status fetch(const Invocation *invocation, Package *package)
{
    const char *source = package->origin, *ref = value_text(invocation->options, "ref");
    if (git_is_source(invocation->arena, source))
        TRY(git_to_package(package, source, ref));
    else if (ref)
        return refusal(invocation->arena, "usage", "--ref is for a git address, and %s is not one", source);
    else
        TRY(folder_exists(source) ? package_read_folder(package, source) : archive_to_package(package, source));
    return package_find_mod(package);
}

/* Stores are kept under a mod's name, so it must come out the same for each release of that mod. */
static Status choose_name(const Invocation *invocation, const Package *package, Value manifest, const char **name)
{
    const char *file = strrchr(package->origin, '/') ? strrchr(package->origin, '/') + 1 : package->origin;
    const char *ending = text_ends(file, ".tar.gz") ? strstr(file, ".tar.gz") : strrchr(file, '.');
    const char *stem = arena_copy(package->arena, file, ending ? (size_t)(ending - file) : strlen(file));
    *name = value_text(value_has(invocation->options, "name") ? invocation->options : manifest, "name");
    if (!*name)
        *name = package_guess_name(package->arena, package->folder ? package->folder : stem);
    if (!mod_name_is_valid(*name) && !value_has(invocation->options, "name"))
        return bad_package(package, "%s cannot be a mod's name; give it one with --name",
                           value_describe(package->arena, v_text(*name)));
    return installed_check_name(
        invocation, *name,
        !folder_exists(arena_format(package->arena, "%s/scripts/%s", invocation->setup.shipped, *name)));
}

static bool same_files(Value a, Value b)
{
    EACH_ENTRY (file, a) {
        Value other = value_get(b, file->key);
        if (!other.text || other.count != file->value.count || memcmp(other.text, file->value.text, other.count) != 0)
            return false;
    }
    return a.count == b.count;
}

/* Only an upgrade takes a mod's place unasked. Anything else that has its name would also get its stores. */
static Status check_place(const Invocation *invocation, const char *name, const Package *package, Value manifest,
                          bool *is_there)
{
    Arena *arena = invocation->arena;
    const char *folder = arena_format(arena, "%s/%s", invocation->setup.scripts, name);
    Package old = {.arena = arena, .origin = folder, .files = V_EMPTY_MAP};
    *is_there = false;
    if (!folder_exists(folder))
        return OK;
    *is_there = !package_read_folder(&old, folder).error && same_files(old.files, package->files);
    if (*is_there || value_bool(invocation->options, "replace"))
        return OK;
    Value before = installed_read_manifest(invocation, value_get(old.files, "mod.lua"));
    const char *was = value_text(before, "version"), *now = value_text(manifest, "version"), *why = NULL;
    if (folder_exists(arena_format(arena, "%s/scripts/%s", invocation->setup.shipped, name)))
        why = "it came with Gristmill";
    else if (value_has(before, "author") && !text_equal(value_text(before, "author"), value_text(manifest, "author")))
        why = "this one has another author";
    else if (!was || !now || !requirement_admits((Requirement){name, arena_format(arena, "> %s", was)}, now))
        why = "this is not a later version of it";
    return why ? refusal(arena, "exists",
                         "%s is there already, and %s. Nothing changed. --replace puts this one in its place, and "
                         "--name beside it.",
                         folder, why)
               : OK;
}

static void introduce(Buffer *out, const char *name, Value manifest)
{
    buffer_format(out, "%s %s", name, value_text(manifest, "version"));
    if (value_has(manifest, "author"))
        buffer_format(out, ", by %s", value_text(manifest, "author"));
    if (value_has(manifest, "license"))
        buffer_format(out, " (%s)", value_text(manifest, "license"));
    for (const char *const *field = NAMES("description", "homepage"); *field; field++)
        if (value_has(manifest, *field))
            buffer_format(out, "\n%s", value_text(manifest, *field));
    buffer_format(out, "\n\n");
}

static Status report(Invocation *invocation, const Version *trial, const char *name)
{
    Arena *arena = invocation->arena;
    const Mod *mod = map_get(&trial->mods, name);
    if (trial->problems.count || !mod)
        return refusal_with(arena, "broken", "{list}\nWith {mod}, this site would not load. Nothing changed.",
                            V_MAP({"list", v_text(text_join(arena, trial->problems, "\n"))}, {"mod", v_text(name)},
                                  {"problems", trial->problems}));
    Value reach = reach_of(arena, mod), warnings = V_EMPTY_LIST;
    introduce(&invocation->text, name, mod->manifest);
    reach_describe(&invocation->text, trial, reach);
    if (mod->state != MOD_RUNNING)
        buffer_format(&invocation->text,
                      "It is off here, so the commands, hooks and overrides that it would have are not listed.\n");
    EACH_ITEM (warning, trial->warnings) {
        if (!strstr(warning->text, arena_format(arena, "scripts/%s/", name)))
            continue;
        value_push(arena, &warnings, *warning);
        buffer_format(&invocation->text, "%s (a warning)\n", warning->text);
    }
    invocation->result = value_copy(arena, V_MAP({"name", v_text(name)}, {"version", v_text(mod->number)},
                                                 {"reaches", reach}, {"warnings", warnings}));
    return OK;
}

static Status place(Invocation *invocation, const char *name, const Package *package, bool is_there)
{
    Arena *arena = invocation->arena;
    const char *folder = arena_format(arena, "%s/%s", invocation->setup.scripts, name), *kept = NULL;
    bool installs = !is_there && !value_bool(invocation->options, "dry-run");
    if (installs)
        TRY(installed_put(invocation, name, package->files, &kept));
    if (installs)
        buffer_format(&invocation->text,
                      "\nInstalled in %s. A server that watches its files loads it by itself; "
                      "otherwise run: gristmill admin reload\n",
                      folder);
    else
        buffer_format(&invocation->text, "\n%s Nothing changed.\n",
                      is_there ? "It is installed already." : "It would install.");
    if (kept)
        buffer_format(&invocation->text, "The files that it replaces are kept in %s.\n", kept);
    value_add_all(arena, &invocation->result,
                  V_MAP({"installed", v_bool(installs)}, {"folder", v_text(folder)}, {"kept", v_text(kept)}));
    return OK;
}

static Status install(Invocation *invocation)
{
    Arena *arena = invocation->arena;
    Package package = {.arena = arena, .origin = value_text(invocation->options, "file"), .files = V_EMPTY_MAP};
    const char *name = NULL;
    bool is_there = false;
    Version *trial = NULL;
    TRY(installed_check_own_folder(invocation));
    TRY(fetch(invocation, &package));
    Value manifest = installed_read_manifest(invocation, value_get(package.files, "mod.lua"));
    TRY(choose_name(invocation, &package, manifest, &name));
    TRY(trial_version(arena, &invocation->setup, name, package.files, &trial));
    Status status = report(invocation, trial, name);
    version_free(trial);
    TRY(status);
    TRY(check_place(invocation, name, &package, manifest, &is_there));
    return place(invocation, name, &package, is_there);
}

const Subcommand MOD_INSTALL = {
    .name = "mod install",
    .doc =
        "Checks a mod against this site, says what it reaches, and puts it in scripts/. On a problem nothing changes.",
    .run = install,
    .options = FIELDS(
        {"file", SCHEMA_TEXT, "A zip, a tar.gz, a folder or a git address.", .min = 1, .positional = true},
        {"name", SCHEMA_TEXT, "Its folder's. By default the one in its mod.lua, or else that of the folder around it.",
         .optional = true},
        {"ref", SCHEMA_LINE, "A branch or tag of the git repository.", .max = 200, .optional = true},
        {"replace", SCHEMA_BOOL, "Lets it take the place of a mod that it is not a later version of.",
         .optional = true},
        {"dry-run", SCHEMA_BOOL, "Only checks it, and says what it reaches.", .optional = true})};
