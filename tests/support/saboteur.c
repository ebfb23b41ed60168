/* Lets a test make the store fail, a chosen number of reads and writes from now. */
#include "kernel/host.h"

static Status plan(Call *call)
{
    return call_add(call, "left", v_int(store_plan_fault(call->host->store, arg_int(call, "after"))));
}

const System SABOTEUR_SYSTEM = {
    "saboteur",
    .commands = COMMANDS({"fault.plan", "", plan, FIELDS({"after", SCHEMA_INT}), .transient = true}),
};
