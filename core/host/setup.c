#include "host/setup.h"

#include "store/backup.h"

Status setup_adopt_store(const Setup *setup, Tx *tx)
{
    EACH_SYSTEM (system, setup->systems)
        TRY(format_adopt(tx, system->name, system->tables, system->migrations));
    return OK;
}

int64_t setup_store_format(const Setup *setup)
{
    int64_t format = 1;
    EACH_SYSTEM (system, setup->systems) {
        for (const Table *const *table = system->tables; table && *table; table++)
            format += (*table)->version - 1;
        EACH_NAMED (Migration, migration, system->migrations)
            format++;
    }
    return format;
}

static Status read_from(Invocation *invocation, const char *path, StoreMode mode,
                        Status (*read)(Invocation *invocation, Tx *tx))
{
    Store *store;
    TRY(store_open(invocation->arena, path, mode, &store));
    Tx tx = tx_begin(store, invocation->arena);
    Status status = setup_adopt_store(&invocation->setup, &tx);
    if (!status.error)
        status = read(invocation, &tx);
    tx_abort(&tx);
    store_close(store);
    return status;
}

Status invocation_read_store(Invocation *invocation, Status (*read)(Invocation *invocation, Tx *tx))
{
    return read_from(invocation, invocation->setup.data, STORE_READ, read);
}

Status invocation_read_backup(Invocation *invocation, const char *file, Status (*read)(Invocation *invocation, Tx *tx))
{
    TRY(backup_check(invocation->arena, file));
    return read_from(invocation, file, STORE_BACKUP, read);
}
