#include "features/reload/reloader.h"

#include "base/log.h"
#include "features/reload/reload.h"

typedef struct Disposal {
    Job job;
    Version *version;
} Disposal;

Reloader *reloader_of(const Host *host)
{
    return host_state(host, &RELOAD_SYSTEM);
}

static void free_version(Job *job)
{
    version_free(((Disposal *)job)->version);
}

static void free_job(Job *job)
{
    free(job);
}

void reloader_dispose(Host *host, Version *version)
{
    Disposal *disposal = NEW(Disposal);
    *disposal = (Disposal){{free_version, free_job}, version};
    worker_submit(reloader_of(host)->worker, &disposal->job);
}

static Status emit_loaded(Call *call)
{
    return call_emit(call, "server.loaded", V_MAP({"version", v_text(call->version->id)}));
}

static Status adopt(Call *call)
{
    Version *version = call->version;
    TRY(sources_store(call->tx, version->sources));
    TRY(call_systems(call, HOOK(adopt)));
    TRY(emit_loaded(call));
    EACH_ITEM (warning, version->warnings)
        log_warn("%s", warning->text);
    if (log_wants_routine())
        log_record("info", V_MAP({"version", v_text(version->id)}), "version %s is in force, with %u mods", version->id,
                   version->load_order.count);
    return OK;
}

bool reloader_put_in_force(Host *host, Version *version)
{
    if (version->problems.count)
        return false;
    SCRATCH(arena);
    Version *old = host->version;
    host->version = version;
    Status status = call_transact(&(Call){host, .arena = &arena}, adopt);
    if (status.error) {
        host->version = old;
        version_problem(version, "%s", status.error->message);
        return false;
    }
    reloader_of(host)->generation++;
    reloader_dispose(host, old);
    return true;
}
