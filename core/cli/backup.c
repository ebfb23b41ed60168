#include "cli/audit.h"
#include "cli/subcommands.h"
#include "features/backups/full_copy.h"
#include "features/backups/history.h"
#include "features/backups/restore.h"
#include "store/rebuild.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <unistd.h>

static Status audit_restored(Invocation *invocation, const Restore *restore)
{
    Arena *arena = invocation->arena;
    Status status = invocation_read_file(invocation, path_of_descriptor(arena, restore->fd), audit_store);
    if (status_is(status, "older_store")) {
        invocation->result = value_copy(arena, V_MAP({"problems", V_EMPTY_LIST}));
        buffer_format(&invocation->text, "Its checksum holds. It is from an earlier release, so it was not audited.\n");
    } else {
        TRY(status);
    }
    Value problems = value_get(invocation->result, "problems");
    EACH_ITEM (fault, restore->faults) {
        value_push(arena, &problems, *fault);
        buffer_format(&invocation->text, "Problem: %s\n", fault->text);
    }
    invocation->found_problem = problems.count;
    value_set(arena, &invocation->result, "problems", problems);
    value_set(arena, &invocation->result, "ok", v_bool(!problems.count));
    if (restore->at_ms) {
        value_set(arena, &invocation->result, "at", v_text(moment_format(arena, restore->at_ms)));
        buffer_format(&invocation->text, "It reaches %s.\n", moment_format(arena, restore->at_ms));
    }
    return OK;
}

/* The file has no name, so nothing of it is left however this ends. */
static Status verify_by_way_of(Invocation *invocation, const char *scratch)
{
    Arena *arena = invocation->arena;
    char *name = arena_format(arena, "%s/.verifying-XXXXXX", scratch);
    Restore restore = {.place = value_text(invocation->options, "file"),
                       .until_ms = INT64_MAX,
                       .fd = mkostemp(name, O_CLOEXEC),
                       .spare_bytes = value_int(invocation->options, "spare") << 20,
                       .is_trial = true};
    if (restore.fd < 0)
        return fail(arena, "io", "cannot write in %s: %s", scratch, strerror(errno));
    unlink(name);
    Status status = restore_run(arena, &restore);
    if (status_is(status, "no_room"))
        status = fail(arena, "no_room", "%s has no room for a trial restore", scratch);
    if (!status.error)
        status = audit_restored(invocation, &restore);
    close(restore.fd);
    return status;
}

static Status verify(Invocation *invocation)
{
    const char *scratch = value_text(invocation->options, "scratch"), *temporary = getenv("TMPDIR");
    return verify_by_way_of(invocation, scratch ? scratch : temporary ? temporary : "/var/tmp");
}

static Status write_copy(Invocation *invocation, const char *file)
{
    Arena *arena = invocation->arena;
    Store *store;
    FullCopy copy = {
        .file = file, .head.made_ms = system_clock_ms(), .folders = site_folders_of(arena, &invocation->setup)};
    if (access(file, F_OK) == 0)
        return fail(arena, "exists", "%s is there already; choose another name", file);
    TRY(store_open(arena, invocation->setup.data, STORE_READ, &store));
    Status status = store_snapshot_take(arena, store, &copy.snapshot, &copy.head.position);
    if (!status.error)
        status = full_copy_write(arena, &copy);
    store_snapshot_free(copy.snapshot);
    store_close(store);
    return status;
}

static Status backup(Invocation *invocation)
{
    Value file = value_get(invocation->options, "file");
    TRY(write_copy(invocation, file.text));
    TRY(verify_by_way_of(invocation, dirname(arena_text(invocation->arena, file.text))));
    value_add(invocation->arena, &invocation->result, "file", file);
    if (!invocation->found_problem)
        invocation->text = (Buffer){invocation->arena};
    buffer_format(&invocation->text,
                  invocation->found_problem ? "Wrote %s, but the store has those problems.\n"
                                            : "Wrote %s, and verified it.\n",
                  file.text);
    EACH_ITEM (warning, invocation->found_problem ? V_NULL : value_get(invocation->result, "warnings"))
        buffer_format(&invocation->text, "Warning: %s\n", warning->text);
    return OK;
}

const Subcommand BACKUP = {"backup",
                           "Copies the store, config and scripts to a new file, running or not, and verifies the copy.",
                           backup, FIELDS({"file", SCHEMA_TEXT, "Where.", .min = 1, .positional = true})};

const Subcommand VERIFY = {
    "verify", "Restores a backup on trial, and audits it.", verify,
    FIELDS({"file", SCHEMA_TEXT, "A folder of backups, a bucket's URL, or one file.", .min = 1, .positional = true,
            .type_name = "BACKUP"},
           {"scratch", SCHEMA_TEXT, "A folder with room for the store. By default $TMPDIR or /var/tmp.", .min = 1,
            .optional = true, .type_name = "DIR"},
           {"spare", SCHEMA_INT, "Stops before that folder's disk has less than this free.", 0, 1e9, DEFAULT_INT(64),
            .type_name = "MIB"})};
