#include "cli/mods/installed.h"

#include "base/files.h"
#include "kernel/version/datafile.h"
#include "kernel/version/manifest.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>

static bool exists(const char *path)
{
    return lstat(path, &(struct stat){0}) == 0;
}

Status installed_check_own_folder(const Invocation *invocation)
{
    const Setup *setup = &invocation->setup;
    if (text_equal(setup->scripts, arena_format(invocation->arena, "%s/scripts", setup->shipped)))
        return refusal(invocation->arena, "no_scripts", "there is no scripts/ here; make one with: gristmill init .");
    return OK;
}

Status installed_check_name(const Invocation *invocation, const char *name, bool is_new)
{
    if (!mod_name_is_valid(name))
        return refusal(invocation->arena, "usage",
                       "a mod's name is up to %d letters, digits, _ and -, and not \"server\"", MOD_MAX_NAME);
    EACH_SYSTEM (system, invocation->setup.systems)
        if (is_new && text_equal(system->name, name))
            return refusal(invocation->arena, "exists", "\"%s\" is the name of a part of the server; choose another",
                           name);
    return OK;
}

Status installed_find(const Invocation *invocation, const char *name, const char **folder)
{
    *folder = arena_format(invocation->arena, "%s/%s", invocation->setup.scripts, name);
    if (*name && *name != '.' && !strchr(name, '/') && folder_exists(*folder))
        return OK;
    Guess guess = {.typo = name};
    DIR *listing = opendir(invocation->setup.scripts);
    for (struct dirent *entry; listing && (entry = readdir(listing));)
        if (mod_name_is_valid(entry->d_name))
            guess_offer(&guess, arena_text(invocation->arena, entry->d_name));
    if (listing)
        closedir(listing);
    return refusal(invocation->arena, "no_such_mod", "there is no mod \"%s\" in %s%s", name, invocation->setup.scripts,
                   guess_hint(invocation->arena, &guess));
}

static Status move(Arena *arena, const char *from, const char *to)
{
    return rename(from, to) == 0 ? OK : fail(arena, "io", "%s: cannot be moved to %s: %s", from, to, strerror(errno));
}

/* The folder keeps the mod's name, so that installing it brings back the same mod. */
Status installed_set_aside(const Invocation *invocation, const char *name, const char **kept)
{
    Arena *arena = invocation->arena;
    const char *scripts = invocation->setup.scripts, *parent;
    int number = 0;
    do {
        parent = arena_format(arena, "%s/" INSTALLED_REMOVED "/%d", scripts, ++number);
        *kept = arena_format(arena, "%s/%s", parent, name);
    } while (exists(*kept));
    TRY(folder_create(arena, parent, 0755));
    return move(arena, arena_format(arena, "%s/%s", scripts, name), *kept);
}

static Status swap_in(const Invocation *invocation, const char *name, const char *draft, const char **kept)
{
    Arena *arena = invocation->arena;
    const char *folder = arena_format(arena, "%s/%s", invocation->setup.scripts, name);
    if (exists(folder))
        TRY(installed_set_aside(invocation, name, kept));
    Status status = move(arena, draft, folder);
    if (status.error && *kept)
        TRY(move(arena, *kept, folder));
    return status;
}

Status installed_put(const Invocation *invocation, const char *name, Value files, const char **kept)
{
    Arena *arena = invocation->arena;
    char *work = arena_format(arena, "%s/.installing-XXXXXX", invocation->setup.scripts);
    *kept = NULL;
    if (!mkdtemp(work))
        return fail(arena, "io", "%s: cannot be written: %s", invocation->setup.scripts, strerror(errno));
    const char *draft = arena_format(arena, "%s/%s", work, name);
    Status status = package_write_folder(arena, files, draft, true);
    if (!status.error)
        status = swap_in(invocation, name, draft, kept);
    folder_remove(work);
    return status;
}

Value installed_read_manifest(const Invocation *invocation, Value source)
{
    Version scratch = {.setup = &invocation->setup, .problems = V_EMPTY_LIST, .warnings = V_EMPTY_LIST};
    DataFile file;
    scratch.watchdog = watchdog_new();
    bool read = datafile_read(&(Call){.version = &scratch, .arena = invocation->arena}, "mod.lua", source, &file);
    watchdog_free(scratch.watchdog);
    arena_free(&scratch.arena);
    return read ? file.value : V_EMPTY_MAP;
}
