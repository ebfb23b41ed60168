/* Lets a test make the store fail, a chosen number of reads and writes from now, and weigh the heap and plant a leak.
 */
#include "features/reload/reload.h"
#include "heap_scale.h"
#include "kernel/version/mods.h"

/* It stays reachable and is freed at the end, like the leaks that LeakSanitizer cannot see. */
typedef struct Leak {
    size_t bytes_per_reload;
    Map blocks;
} Leak;

extern const System SABOTEUR_SYSTEM;

static Status plan(Call *call)
{
    return call_add(call, "left", v_int(store_plan_fault(call->host->store, arg_int(call, "after"))));
}

static Status plan_leak(Call *call)
{
    Leak *leak = host_state(call->host, &SABOTEUR_SYSTEM);
    leak->bytes_per_reload = (size_t)arg_int(call, "bytes");
    return OK;
}

static Status adopt(Call *call)
{
    Leak *leak = host_state(call->host, &SABOTEUR_SYSTEM);
    if (leak->bytes_per_reload)
        map_put(&leak->blocks, call_new_id(call), memory_new(leak->bytes_per_reload));
    return OK;
}

static Status weigh_heap(Call *call)
{
    /* The version before this one is freed on the reloader's worker. */
    RELOAD_SYSTEM.drain(call->host);
    /* The states in force go with their version, and how much garbage they hold just now is a matter of chance. */
    size_t bytes = heap_bytes();
    MAP_EACH (entry, &call->version->mods)
        bytes -= vm_memory_bytes(((const Mod *)entry->value)->vm);
    return call_add(call, "bytes", v_int((int64_t)bytes));
}

static void stop(Host *host)
{
    map_free(&((Leak *)host_state(host, &SABOTEUR_SYSTEM))->blocks, free);
}

const System SABOTEUR_SYSTEM = {
    "saboteur",
    .commands = COMMANDS({"fault.plan", "", plan, FIELDS({"after", SCHEMA_INT}), .transient = true},
                         {"fault.leak", "", plan_leak, FIELDS({"bytes", SCHEMA_INT}), .transient = true},
                         {"fault.heap", "", weigh_heap, .transient = true}),
    .adopt = adopt,
    .state_size = sizeof(Leak),
    .stop = stop,
};
