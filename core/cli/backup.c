#include "store/backup.h"
#include "cli/subcommands.h"

static Status backup(Invocation *invocation)
{
    const char *file = value_text(invocation->options, "file");
    TRY(backup_write(invocation->arena, invocation->setup.data, file));
    invocation->result = value_copy(invocation->arena, V_MAP({"file", v_text(file)}));
    buffer_format(&invocation->text, "Wrote %s.\n", file);
    return OK;
}

static Status restore(Invocation *invocation)
{
    const char *folder = invocation->setup.data;
    TRY(backup_restore(invocation->arena, value_text(invocation->options, "file"), folder));
    invocation->result = value_copy(invocation->arena, V_MAP({"data", v_text(folder)}));
    buffer_format(&invocation->text,
                  "Restored into %s. If this server shares an exchange, start it and run: gristmill admin "
                  "market.reconcile\n",
                  folder);
    return OK;
}

const Subcommand BACKUP = {"backup", "Copies the store to a new file, running or not.", backup,
                           FIELDS({"file", SCHEMA_TEXT, "Where.", .min = 1, .positional = true})};

const Subcommand RESTORE = {"restore", "Makes a store in --data from a backup. It never overwrites one.", restore,
                            FIELDS({"file", SCHEMA_TEXT, "The backup.", .min = 1, .positional = true})};
