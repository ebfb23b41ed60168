#include "features/backups/key_commands.h"

#include "features/backups/key.h"
#include "features/backups/register.h"
#include "kernel/subcommand/invocation.h"

Status key_print_new(Invocation *invocation)
{
    const char *key = key_generate(invocation->arena);
    invocation->result = value_copy(invocation->arena, V_MAP({"key", v_text(key)}));
    buffer_format(&invocation->text,
                  KEY_VARIABLE "=%s\n"
                               "# This key is stored nowhere, and nothing can be restored from the bucket without it.\n"
                               "# 1. Save it off this machine, such as in a password manager.\n"
                               "# 2. Put that line in the server's environment, and restart it.\n"
                               "# 3. Paste the saved key into the console's Backups page, which asks until you do.\n",
                  key);
    return OK;
}

Status key_confirm(Call *call)
{
    BackupKey saved, used;
    BackupRecord record;
    if (key_read(call->arena, arg_text(call, "key"), &saved).error || key_from_environment(call->arena, &used).error ||
        memcmp(saved.bytes, used.bytes, KEY_BYTES) != 0)
        return refuse(call, "wrong_backup_key", "That is not the key that the bucket is encrypted with.");
    TRY(backup_record_load(call->tx, &record));
    record.saved_key = used.id;
    return backup_record_save(call->tx, &record);
}
