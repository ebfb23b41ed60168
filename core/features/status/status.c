#include "features/status/status.h"

#include "features/clock/steps.h"
#include "features/metrics/metrics.h"
#include "features/reload/reload.h"
#include "features/world/rooms.h"
#include "kernel/lua/budgets.h"
#include "kernel/lua/faults.h"
#include "kernel/time/outbox.h"
#include "kernel/version/mods.h"

#include <stdio.h>
#include <time.h>
#include <unistd.h>

static void serve_health(Host *host, HttpRequest *request)
{
    http_respond_json(request, host->closing ? 503 : 200,
                      V_MAP({"ok", v_bool(!host->closing)}, {"version", v_text(host->version->id)},
                            {"ticks", v_int(rooms_ticks(host))}, {"admits_players", v_bool(!host->barred)}));
}

/* The part of its memory that is not a mapped file, such as the store. */
static int64_t private_bytes(void)
{
    char line[128] = "", *at = line;
    FILE *file = fopen("/proc/self/statm", "re");
    if (!file)
        return 0;
    int64_t pages[3] = {0};
    for (size_t i = fgets(line, sizeof line, file) ? 0 : COUNT_OF(pages); i < COUNT_OF(pages); i++)
        pages[i] = strtoll(at, &at, 10);
    fclose(file);
    return (pages[1] - pages[2]) * getpagesize();
}

static Status describe_mods(Call *call, Value *mods)
{
    Value faults = faults_list(call->arena, call->host);
    *mods = V_EMPTY_LIST;
    EACH_ITEM (name, call->version->load_order) {
        const Mod *mod = map_get(&call->version->mods, name->text);
        Value used;
        int64_t errors = 0;
        TRY(budget_storage_used(call, mod->name, &used));
        EACH_ITEM (fault, faults)
            errors += text_equal(value_text(*fault, "mod"), mod->name) ? value_int(*fault, "count") : 0;
        Value line =
            V_MAP({"name", *name}, {"version", v_text(mod->number)}, {"errors", v_int(errors)},
                  {"processor_ms", v_int(mod->spent_ms)}, {"memory_bytes", v_int((int64_t)vm_memory_bytes(mod->vm))},
                  {"stored_bytes", v_int(value_int(used, "bytes"))}, {"timers", v_int(value_int(used, "timers"))});
        TRY(budget_describe(call, mod, &line));
        value_push(call->arena, mods, value_copy(call->arena, line));
    }
    return OK;
}

static Status show_status(Call *call)
{
    const Host *host = call->host;
    Value mods;
    TRY(describe_mods(call, &mods));
    return call_return(
        call,
        V_MAP({"version", v_text(call->version->id)}, {"now_ms", v_int(call->now_ms)},
              {"clock", clock_steps_describe(call->arena, host)}, {"players", v_int((int64_t)host->sessions.count)},
              {"rooms", v_int((int64_t)rooms_loaded(host))}, {"memory_bytes", v_int(private_bytes())},
              {"store_bytes", v_int((int64_t)store_file_bytes(host->store))}, {"problems", reload_problems(host)},
              {"warnings", call->version->warnings}, {"mods", mods}, {"faults", faults_list(call->arena, host)}));
}

static Status mod_metrics(Call *call)
{
    static const struct {
        const char *name, *type, *help, *field;
        double scale;
    } EACH[] = {
        {"mod_errors_total", "counter", "Handlers that failed, since the last reload.", "errors", 1},
        {"mod_processor_seconds_total", "counter", "Since the last reload.", "processor_ms", 0.001},
        {"mod_memory_bytes", "gauge", "Of its Lua state.", "memory_bytes", 1},
        {"mod_stored_bytes", "gauge", "What counts against scripts.storage_mib.", "stored_bytes", 1},
    };
    Value mods;
    TRY(describe_mods(call, &mods));
    for (size_t i = 0; i < COUNT_OF(EACH); i++) {
        metric_begin(call, EACH[i].name, EACH[i].type, EACH[i].help);
        EACH_ITEM (mod, mods)
            metric_sample(call, "mod", value_text(*mod, "name"), value_number(*mod, EACH[i].field) * EACH[i].scale);
    }
    return OK;
}

static Status metrics(Call *call)
{
    const Host *host = call->host;
    metric_begin(call, "version_info", "gauge", "The scripts and config in force.");
    metric_sample(call, "version", call->version->id, 1);
    metric_gauge(call, "file_problems", "Problems that keep the files on disk from loading.",
                 reload_problems(host).count);
    metric_gauge(call, "players", "Players connected.", (double)host->sessions.count);
    metric_gauge(call, "rooms", "Rooms in memory.", (double)rooms_loaded(host));
    metric_counter(call, "requests_total", "From players and admins.", (double)host->requests);
    metric_counter(call, "faults_total", "Handlers that failed and were undone.", (double)faults_total(host));
    metric_counter(call, "ticks_total", "Passes of the tick loop.", (double)rooms_ticks(host));
    metric_histogram(call, "tick_delay_seconds", "From when a tick fell due until every room had had it.",
                     rooms_tick_delays(host));
    metric_counter(call, "commits_total", "Batches made durable.", (double)store_durable_batch(host->store));
    metric_gauge(call, "pending_bytes", "Writes waiting for the disk.", (double)store_pending_bytes(host->store));
    metric_gauge(call, "store_bytes", "The size of the store's file.", (double)store_file_bytes(host->store));
    metric_gauge(call, "outbox_in_flight", "Calls to other services that are under way.",
                 (double)outbox_in_flight(host));
    metric_counter(call, "processor_seconds_total", "Of the whole process.", (double)clock() / CLOCKS_PER_SEC);
    metric_gauge(call, "memory_bytes", "Resident, leaving out mapped files.", (double)private_bytes());
    return mod_metrics(call);
}

const System STATUS_SYSTEM = {
    "status",
    .commands = COMMANDS(
        {"server.status", "What is running, what it uses, and what has been failing.", show_status, NULL,
         "`version`, `now_ms`, `clock`, `players`, `rooms`, `memory_bytes`, `store_bytes`, `problems` with the files "
         "on disk, `warnings`, `mods`, `faults`",
         ADMIN, .transient = true}),
    .routes = ROUTES({"/healthz", "GET", serve_health}),
    .metrics = metrics,
};
