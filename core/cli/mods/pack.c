#include "base/compose.h"
#include "base/files.h"
#include "cli/mods/archive.h"
#include "cli/mods/installed.h"
#include "cli/subcommands.h"
#include "kernel/version/build.h"
#include "kernel/version/mods.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>

/* Another mod's mistake is no reason not to pack this one. */
static Status check_mod(Invocation *invocation, const Version *version, const char *name, const char **number)
{
    Arena *arena = invocation->arena;
    const Mod *mod = map_get(&version->mods, name);
    const char *folder = arena_format(arena, "scripts/%s/", name);
    bool broken = mod && mod->state == MOD_BROKEN;
    EACH_ITEM (problem, version->problems)
        broken |= text_starts(problem->text, folder);
    if (!mod || broken)
        return refusal(arena, "broken", "%s\n%s does not load, so it was not packed.",
                       version->problems.count ? text_join(arena, version->problems, "\n") : "It has no mod.lua.",
                       name);
    if (!value_has(mod->manifest, "name") && !text_equal(package_guess_name(arena, name), name))
        return refusal(arena, "broken", "it would be installed as \"%s\"; put name = \"%s\" in its mod.lua",
                       package_guess_name(arena, name), name);
    EACH_ITEM (warning, version->warnings)
        if (text_starts(warning->text, folder))
            buffer_format(&invocation->text, "%s (a warning)\n", warning->text);
    *number = arena_text(arena, mod->number);
    return OK;
}

/* The next zip would hold this one. */
static bool is_inside(Arena *arena, const char *file, const char *folder)
{
    char real_file[PATH_MAX], real_folder[PATH_MAX];
    return realpath(dirname(arena_text(arena, file)), real_file) && realpath(folder, real_folder) &&
           text_starts(arena_format(arena, "%s/", real_file), arena_format(arena, "%s/", real_folder));
}

static Status pack(Invocation *invocation)
{
    Arena *arena = invocation->arena;
    const char *name = value_text(invocation->options, "name"), *output = value_text(invocation->options, "output"),
               *number = NULL;
    Package package = {.arena = arena, .files = V_EMPTY_MAP};
    Value found = V_EMPTY_MAP, zip = V_NULL;
    TRY(installed_find(invocation, name, &package.origin));
    TRY(package_read_folder(&package, package.origin));
    EACH_ENTRY (file, package.files)
        if (!file_is_backup(file->key))
            value_add(arena, &found, file->key, file->value);
    value_sort(&found);
    package.files = found;
    Version *version = version_read(&invocation->setup, V_NULL, V_NULL);
    Status status = check_mod(invocation, version, name, &number);
    version_free(version);
    TRY(status);
    output = output ? output : arena_format(arena, "%s-%s.zip", name, number);
    if (is_inside(arena, output, package.origin))
        return refusal(arena, "usage", "%s is inside the mod; write it somewhere else", output);
    TRY(archive_from_package(&package, name, &zip));
    if (!file_replace(arena, output, zip))
        return fail(arena, "io", "%s: cannot be written: %s", output, strerror(errno));
    invocation->result =
        value_copy(arena, V_MAP({"name", v_text(name)}, {"version", v_text(number)}, {"file", v_text(output)},
                                {"files", v_int(found.count)}, {"bytes", v_int(zip.count)}));
    buffer_format(&invocation->text, "Wrote %s: %s %s, %u files in %u KiB.\n", output, name, number, found.count,
                  (zip.count + 1023) >> 10);
    return OK;
}

const Subcommand MOD_PACK = {.name = "mod pack",
                             .doc = "Writes a mod, with all its files, as one zip. The same files give the same bytes.",
                             .run = pack,
                             .options = FIELDS({"name", SCHEMA_TEXT, "Its folder's.", .positional = true},
                                               {"output", SCHEMA_TEXT, "By default NAME-VERSION.zip.", .min = 1,
                                                .optional = true, .type_name = "FILE"})};
