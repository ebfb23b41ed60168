#include "kernel/subcommand/invocation.h"

#include "base/compose.h"
#include "kernel/version/build.h"

static Status read_from(Invocation *invocation, const char *path, StoreMode mode, bool check_format, StoreReader read)
{
    Store *store;
    TRY(store_open(invocation->arena, path, mode, &store));
    Tx tx = tx_begin(store, invocation->arena);
    Status status = check_format ? setup_adopt_store(&invocation->setup, &tx) : OK;
    if (!status.error)
        status = read(invocation, &tx);
    tx_abort(&tx);
    store_close(store);
    return status;
}

Status invocation_read_store(Invocation *invocation, StoreReader read)
{
    return read_from(invocation, invocation->setup.data, STORE_READ, true, read);
}

Status invocation_read_file(Invocation *invocation, const char *file, StoreReader read)
{
    return read_from(invocation, file, STORE_FILE, true, read);
}

Status invocation_read_any_format(Invocation *invocation, const char *file, StoreReader read)
{
    return read_from(invocation, file, STORE_FILE, false, read);
}

Status invocation_read_version(Invocation *invocation, const char *system, VersionReader read)
{
    Arena *arena = invocation->arena;
    Version *version = version_read(&invocation->setup, V_NULL, V_NULL);
    Status status;
    if (version->problems.count)
        status = refusal(arena, "broken", "%s", text_join(arena, version->problems, "\n"));
    else if (!version_has_system(version, system))
        status = refusal(arena, "system_off", "the %s system is off in config/server.lua", system);
    else
        status = read(invocation, version);
    invocation->result = value_copy(arena, invocation->result);
    version_free(version);
    return status;
}
