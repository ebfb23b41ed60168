/* A restore is made out of the server's sight, in staging folders, and moved into place only once it is whole. */
#include "features/backups/restore.h"
#include "base/files.h"
#include "cli/copies.h"
#include "cli/scaffold.h"
#include "cli/subcommands.h"
#include "features/backups/history.h"
#include "kernel/version/sources.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

/* In the store's folder, and in that of the files. */
#define STAGING ".restoring"
#define STORE_PARTS NAMES(ARCHIVE_FOLDER, "data.mdb")
#define SITE_PARTS NAMES("config", "scripts", COPIES_MANIFEST)

typedef struct Plan {
    Restore restore;
    const char *data, *files; /* the latter is NULL if they are not wanted */
    bool replaces;
    const char *set_aside; /* the name of the folder for what is replaced */
    Value moved;           /* the paths of such folders */
} Plan;

static const char *below(Arena *arena, const char *folder, const char *name)
{
    return arena_format(arena, "%s/%s", folder, name);
}

/* A store that starts under other files than its own has lost its mods and its settings, so that is worth a word. */
static Status see_to_files(Invocation *invocation, Tx *tx)
{
    Arena *arena = invocation->arena;
    Plan *plan = invocation->data;
    if (plan->files)
        return copies_restore(tx, invocation->setup, below(arena, plan->files, STAGING));
    Sources theirs = {0}, here = sources_read(arena, &invocation->setup, true, &V_EMPTY_LIST);
    TRY(sources_restore(tx, &theirs, &(bool){false}));
    if (!text_equal(sources_id(arena, here), sources_id(arena, theirs)))
        value_push(arena, &plan->restore.notes,
                   v_text("the config and scripts here are not those that the backup was made under; --files writes "
                          "those out"));
    return OK;
}

static Status move(Arena *arena, const char *from, const char *to)
{
    return rename(from, to) == 0 ? OK : fail(arena, "io", "cannot move %s to %s: %s", from, to, strerror(errno));
}

static Status put_in_place(Arena *arena, Plan *plan, const char *folder, const char *const *parts)
{
    const char *aside = below(arena, folder, plan->set_aside);
    for (; *parts; parts++) {
        const char *place = below(arena, folder, *parts), *staged = below(arena, below(arena, folder, STAGING), *parts);
        if (lstat(place, &(struct stat){0}) == 0) {
            TRY(folder_create(arena, aside, 0700));
            TRY(move(arena, place, below(arena, aside, *parts)));
            if (!value_lists(plan->moved, aside))
                value_push(arena, &plan->moved, v_text(aside));
        }
        if (access(staged, F_OK) == 0)
            TRY(move(arena, staged, place));
    }
    int result = sync_folder(folder);
    return result ? fail(arena, "io", "cannot write to %s: %s", folder, strerror(result)) : OK;
}

static Status sync_staged(Arena *arena, const Plan *plan)
{
    int files = plan->files ? open(plan->files, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
    bool has_archive = folder_exists(plan->restore.into.archive);
    bool synced = (has_archive ? syncfs : fsync)(plan->restore.fd) == 0 && (files < 0 || syncfs(files) == 0);
    Status status = synced ? OK : fail(arena, "io", "cannot write to %s: %s", plan->data, strerror(errno));
    if (files >= 0)
        close(files);
    return status;
}

static Status restore_by_staging(Invocation *invocation, Plan *plan)
{
    Arena *arena = invocation->arena;
    Restore *restore = &plan->restore;
    const char *staging = below(arena, plan->data, STAGING), *file = below(arena, staging, "data.mdb");
    TRY(folder_create(arena, staging, 0700));
    restore->into.archive = below(arena, staging, ARCHIVE_FOLDER);
    if (plan->files) {
        restore->into.config = below(arena, plan->files, STAGING "/config");
        restore->into.scripts = below(arena, plan->files, STAGING "/scripts");
    }
    restore->fd = open(file, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (restore->fd < 0)
        return fail(arena, "io", "cannot write %s: %s", file, strerror(errno));
    TRY(restore_run(arena, restore));
    TRY(invocation_read_any_format(invocation, file, see_to_files));
    TRY(sync_staged(arena, plan));
    if (plan->files)
        TRY(put_in_place(arena, plan, plan->files, SITE_PARTS));
    /* It describes the readers of the file that is being replaced. */
    unlink(below(arena, plan->data, "lock.mdb"));
    return put_in_place(arena, plan, plan->data, STORE_PARTS);
}

static void remove_staging(Arena *arena, const Plan *plan)
{
    folder_remove(below(arena, plan->data, STAGING));
    if (plan->files)
        folder_remove(below(arena, plan->files, STAGING));
}

static Status restore_under_lock(Invocation *invocation, Plan *plan)
{
    Arena *arena = invocation->arena;
    bool was_there = folder_exists(plan->data);
    int lock_fd;
    /* A server that refused to start leaves a store without a row in it, which need not stand in the way. */
    bool has_rows = store_has_rows(plan->data);
    if (has_rows && !plan->replaces)
        return fail(arena, "exists", "%s holds a store already; pass --replace to set that aside, or another --data",
                    plan->data);
    TRY(store_lock(arena, plan->data, &lock_fd));
    if (!store_has_rows(plan->data))
        unlink(below(arena, plan->data, "data.mdb"));
    remove_staging(arena, plan);
    Status status = restore_by_staging(invocation, plan);
    remove_staging(arena, plan);
    if (plan->restore.fd >= 0)
        close(plan->restore.fd);
    if (status.error && !was_there) {
        unlink(below(arena, plan->data, "server.lock"));
        rmdir(plan->data);
    }
    close(lock_fd);
    return status;
}

/* Where the server would look for them, if it has none there or they are to be replaced. */
static const char *choose_files(const Invocation *invocation, const Plan *plan)
{
    const Setup *setup = &invocation->setup;
    const char *place = plan->restore.place;
    bool is_bare = text_starts(setup->config, setup->shipped) && text_starts(setup->scripts, setup->shipped) &&
                   !folder_exists("config") && !folder_exists("scripts");
    bool is_usual = text_equal(setup->config, "config") && text_equal(setup->scripts, "scripts");
    if (value_has(invocation->options, "files"))
        return value_text(invocation->options, "files");
    if (plan->replaces)
        return is_bare || is_usual ? "." : NULL;
    return is_bare && (strstr(place, "://") || folder_exists(place)) ? "." : NULL;
}

static void describe(Invocation *invocation, const Plan *plan)
{
    Arena *arena = invocation->arena;
    const Restore *restore = &plan->restore;
    const char *at = restore->at_ms ? moment_format(arena, restore->at_ms) : NULL;
    Buffer *text = &invocation->text;
    invocation->result = value_copy(arena, V_MAP({"data", v_text(plan->data)}, {"files", v_text(plan->files)},
                                                 {"from", v_text(restore->from)}, {"at", v_text(at)},
                                                 {"batches", v_int(restore->batches)}, {"warnings", restore->faults},
                                                 {"notes", restore->notes}, {"set_aside", plan->moved}));
    buffer_format(text, "Restored into %s, from %s.\n", plan->data, restore->from);
    if (at)
        buffer_format(text, "It has every write up to %s.\n", at);
    if (plan->files)
        buffer_format(text, "Wrote %s/config and %s/scripts.\n", plan->files, plan->files);
    EACH_ITEM (folder, plan->moved)
        buffer_format(text, "What was there before is in %s. Delete that when you are sure.\n", folder->text);
    EACH_ITEM (note, restore->notes)
        buffer_format(text, "Note: %s.\n", note->text);
    EACH_ITEM (fault, restore->faults)
        buffer_format(text, "Warning: %s.\n", fault->text);
}

static Status read_moment(Arena *arena, const char *typed, int64_t *until_ms)
{
    int64_t ago_ms = typed ? duration_parse_ms(arena_copy(arena, typed, strcspn(typed, " "))) : -1;
    *until_ms = INT64_MAX;
    if (ago_ms >= 0 && text_equal(strchr(typed, ' '), " ago"))
        *until_ms = system_clock_ms() - ago_ms;
    else if (typed && !moment_read(typed, until_ms))
        return refusal(arena, "usage",
                       "--at takes a time in UTC, such as \"2027-01-04 18:30\", one with an offset, such as "
                       "2027-01-04T15:30:00-03:00, or \"20m ago\"");
    return OK;
}

static Status restore(Invocation *invocation)
{
    Arena *arena = invocation->arena;
    Plan plan = {.restore = {.place = value_text(invocation->options, "file"), .fd = -1},
                 .data = invocation->setup.data,
                 .replaces = value_bool(invocation->options, "replace"),
                 .set_aside = arena_format(arena, "replaced-%s", moment_format(arena, system_clock_ms())),
                 .moved = V_EMPTY_LIST};
    TRY(read_moment(arena, value_text(invocation->options, "at"), &plan.restore.until_ms));
    plan.files = choose_files(invocation, &plan);
    for (const char *const *part = NAMES("config", "scripts"); plan.files && !plan.replaces && *part; part++)
        TRY(scaffold_check_new(arena, below(arena, plan.files, *part)));
    invocation->data = &plan;
    Status status = restore_under_lock(invocation, &plan);
    invocation->data = NULL;
    TRY(status);
    describe(invocation, &plan);
    return OK;
}

const Subcommand RESTORE = {
    "restore", "Makes a store in --data from a backup. It never overwrites one.", restore,
    FIELDS({"file", SCHEMA_TEXT, "A folder of backups, a bucket's URL, or one file.", .min = 1, .positional = true,
            .type_name = "BACKUP"},
           {"at", SCHEMA_TEXT,
            "As it was then, such as \"2027-01-04 18:30\" in UTC, or \"20m ago\". By default, at the last write.",
            .min = 1, .optional = true, .type_name = "TIME"},
           {"replace", SCHEMA_BOOL, "Sets aside the store, config and scripts that are here, and restores all three.",
            .optional = true},
           {"files", SCHEMA_TEXT,
            "Also writes the config/ and scripts/ that were in force, in this folder. From a folder or a bucket they "
            "go in the current one, if that has neither.",
            .min = 1, .optional = true, .type_name = "DIR"})};
