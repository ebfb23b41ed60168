#include "kernel/lua/runaways.h"

typedef struct Runaway {
    int strikes;
    char player[ID_SIZE]; /* of the latest */
    int64_t rests_until_ms;
} Runaway;

/* By "file:line", which stays the same when the Lua states are rebuilt. */
static Map *runaways_of(const Host *host)
{
    return host_state(host, &RUNAWAYS_SYSTEM);
}

Status runaway_check(Call *call, const ScriptFunction *function)
{
    const Runaway *runaway = map_get(runaways_of(call->host), function->where);
    if (!runaway || clock_steady_ms(&call->host->clock) >= runaway->rests_until_ms)
        return OK;
    return fail(call->arena, "script_budget", "%s: not run for %d s, since it keeps running out of time or memory",
                function->where, RUNAWAY_REST_SECONDS);
}

void runaway_note(Call *call, const ScriptFunction *function, Status status)
{
    Map *runaways = runaways_of(call->host);
    if (!status_is(status, "script_budget")) {
        free(map_remove(runaways, function->where));
        return;
    }
    if (!map_get(runaways, function->where))
        map_put(runaways, function->where, NEW(Runaway));
    Runaway *runaway = map_get(runaways, function->where);
    runaway->strikes += !text_equal(runaway->player, call->player);
    TEXT_STORE(runaway->player, call->player ? call->player : "");
    if (runaway->strikes >= RUNAWAY_STRIKES)
        runaway->rests_until_ms = clock_steady_ms(&call->host->clock) + RUNAWAY_REST_SECONDS * SECOND_MS;
}

static void forget(Host *host)
{
    map_free(runaways_of(host), free);
}

static Status adopt(Call *call)
{
    forget(call->host);
    return OK;
}

const System RUNAWAYS_SYSTEM = {"runaways", .adopt = adopt, .state_size = sizeof(Map), .stop = forget};
