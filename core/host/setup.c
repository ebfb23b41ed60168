#include "host/setup.h"

Status setup_adopt_store(const Setup *setup, Tx *tx)
{
    EACH_SYSTEM (system, setup->systems)
        TRY(format_adopt(tx, system->name, system->tables, system->migrations));
    return OK;
}

Status invocation_read_store(Invocation *invocation, Status (*read)(Invocation *invocation, Tx *tx))
{
    Store *store;
    TRY(store_open(invocation->arena, invocation->setup.data, STORE_READ, &store));
    Tx tx = tx_begin(store, invocation->arena);
    Status status = setup_adopt_store(&invocation->setup, &tx);
    if (!status.error)
        status = read(invocation, &tx);
    tx_abort(&tx);
    store_close(store);
    return status;
}
