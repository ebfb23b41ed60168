#include "store/backup.h"
#include "cli/audit.h"
#include "cli/copies.h"
#include "cli/scaffold.h"
#include "cli/subcommands.h"
#include "kernel/version/sources.h"

static Status verify(Invocation *invocation)
{
    Status status = invocation_read_backup(invocation, value_text(invocation->options, "file"), audit_store);
    if (!status_is(status, "older_store"))
        return status;
    invocation->result = value_copy(invocation->arena, V_MAP({"ok", v_bool(true)}));
    buffer_format(&invocation->text, "Its checksum holds. It is from an earlier release, so it was not audited.\n");
    return OK;
}

static Status backup(Invocation *invocation)
{
    Value file = value_get(invocation->options, "file");
    TRY(backup_write(invocation->arena, invocation->setup.data, file.text));
    TRY(verify(invocation));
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

/* A store that starts under other files than its own has lost its mods and its settings, so that is worth a word. */
static Status see_to_files(Invocation *invocation, Tx *tx)
{
    Arena *arena = invocation->arena;
    const char *folder = value_text(invocation->options, "files");
    if (folder)
        return copies_restore(tx, folder);
    Sources theirs = {0}, here = sources_read(arena, &invocation->setup, true, &V_EMPTY_LIST);
    TRY(sources_restore(tx, &theirs, &(bool){false}));
    if (!text_equal(sources_id(arena, here), sources_id(arena, theirs)))
        buffer_format(
            &invocation->text,
            "The config and scripts here are not those that the backup was made under. --files writes those out.\n");
    return OK;
}

static Status restore(Invocation *invocation)
{
    Arena *arena = invocation->arena;
    const char *folder = invocation->setup.data, *file = value_text(invocation->options, "file"),
               *files = value_text(invocation->options, "files");
    for (const char *const *part = NAMES("config", "scripts"); files && *part; part++)
        TRY(scaffold_check_new(arena, arena_format(arena, "%s/%s", files, *part)));
    TRY(backup_restore(arena, file, folder));
    TRY(invocation_read_any_format(invocation, see_to_files));
    invocation->result = value_copy(arena, V_MAP({"data", v_text(folder)}));
    buffer_format(&invocation->text, "Restored into %s.\n", folder);
    return OK;
}

const Subcommand BACKUP = {"backup", "Copies the store to a new file, running or not, and verifies the copy.", backup,
                           FIELDS({"file", SCHEMA_TEXT, "Where.", .min = 1, .positional = true})};

const Subcommand VERIFY = {"verify", "Checks a backup's checksum, and audits what is in it.", verify,
                           FIELDS({"file", SCHEMA_TEXT, "The backup.", .min = 1, .positional = true})};

const Subcommand RESTORE = {
    "restore", "Makes a store in --data from a backup. It never overwrites one.", restore,
    FIELDS({"file", SCHEMA_TEXT, "The backup.", .min = 1, .positional = true},
           {"files", SCHEMA_TEXT, "Also writes the config/ and scripts/ that were in force, in this folder.", .min = 1,
            .optional = true, .type_name = "DIR"})};
