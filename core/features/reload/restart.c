#include "features/reload/restart.h"

#include "base/log.h"
#include "features/reload/reloader.h"
#include "kernel/lua/faults.h"
#include "kernel/version/build.h"
#include "kernel/version/mods.h"

typedef struct Rebuild {
    Job job;
    Host *host;
    const Version *spoiled;
    uint64_t generation;
    Version *fresh;
} Rebuild;

static void rebuild_version(Job *job)
{
    Rebuild *rebuild = (Rebuild *)job;
    const Version *old = rebuild->spoiled;
    rebuild->fresh = version_build(old->setup, old->sources, old->systems_off);
}

/* `call->args` lists the mods that have fresh states. */
static Status tell_restarted(Call *call)
{
    Emitted loaded = {.name = "server.loaded", .data = V_MAP({"version", v_text(call->version->id)}), .depth = 1};
    EACH_ITEM (name, call->args)
        call_deliver_to_mod(call, map_get(&call->version->mods, name->text), &loaded);
    return OK;
}

/* Returns the version that is left over. */
static Version *swap_in(Host *host, Version *fresh)
{
    SCRATCH(arena);
    Version *unused = fresh;
    Call call = {.host = host, .arena = &arena};
    if (!mods_replace_spoiled(&arena, host->version, fresh, &call.args)) {
        log_warn("a mod defines different things each time that it loads, so all the mods start again");
        unused = host->version;
        host->version = fresh;
        call.args = fresh->load_order;
    }
    Status status = call_transact(&call, tell_restarted);
    if (status.error)
        fault_report(host, "starting a mod again", status);
    return unused;
}

static void finish_rebuild(Job *job)
{
    Rebuild *rebuild = (Rebuild *)job;
    Host *host = rebuild->host;
    Version *unused = rebuild->fresh;
    bool current = rebuild->generation == reloader_of(host)->generation;
    if (current && unused->problems.count) {
        log_error("a stopped mod stays stopped until the next reload: %s", unused->problems.items[0].text);
        host->version->spoiled = false;
    } else if (current) {
        unused = swap_in(host, rebuild->fresh);
    }
    reloader_dispose(host, unused);
    reloader_of(host)->rebuilding = false;
    free(rebuild);
}

void restart_spoiled_mods(Host *host)
{
    Reloader *reloader = reloader_of(host);
    if (reloader->rebuilding || host->stopping)
        return;
    reloader->rebuilding = true;
    Rebuild *rebuild = NEW(Rebuild);
    *rebuild = (Rebuild){.job = {rebuild_version, finish_rebuild},
                         .host = host,
                         .spoiled = host->version,
                         .generation = reloader->generation};
    worker_submit(reloader->worker, &rebuild->job);
}
