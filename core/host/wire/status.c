#include "host/wire/status.h"

#include "host/lua/budgets.h"
#include "host/lua/faults.h"
#include "host/time/outbox.h"
#include "host/version/mods.h"
#include "host/version/reload.h"
#include "host/world/rooms.h"

static void serve_health(Host *host, HttpRequest *request)
{
    http_respond_json(request, 200,
                      V_MAP({"ok", v_bool(true)}, {"version", v_text(host->version->id)},
                            {"ticks", v_int(rooms_ticks(host))}, {"admits_players", v_bool(!host->barred)}));
}

static void metric(Buffer *text, const char *name, const char *type, const char *help, double value)
{
    buffer_format(text, "# HELP gristmill_%s %s\n# TYPE gristmill_%s %s\ngristmill_%s %.16g\n", name, help, name, type,
                  name, value);
}

static void histogram(Buffer *text, const char *name, const char *help, const Histogram *counts)
{
    buffer_format(text, "# HELP gristmill_%s %s\n# TYPE gristmill_%s histogram\n", name, help, name);
    for (int i = 0; i < HISTOGRAM_BOUNDS; i++)
        buffer_format(text, "gristmill_%s_bucket{le=\"%g\"} %ld\n", name, HISTOGRAM_BOUNDS_MS[i] / 1000.0,
                      counts->at_most[i]);
    buffer_format(text, "gristmill_%s_bucket{le=\"+Inf\"} %ld\ngristmill_%s_sum %g\ngristmill_%s_count %ld\n", name,
                  counts->count, name, counts->sum_ms / 1000, name, counts->count);
}

static void serve_metrics(Host *host, HttpRequest *request)
{
    SCRATCH(arena);
    Buffer text = {&arena};
    buffer_format(&text,
                  "# HELP gristmill_version_info The scripts and config in force.\n"
                  "# TYPE gristmill_version_info gauge\ngristmill_version_info{version=\"%s\"} 1\n",
                  host->version->id);
    metric(&text, "file_problems", "gauge", "Problems that keep the files on disk from loading.",
           reload_problems(host).count);
    metric(&text, "players", "gauge", "Players connected.", (double)host->sessions.count);
    metric(&text, "rooms", "gauge", "Rooms in memory.", (double)rooms_loaded(host));
    metric(&text, "ticks_total", "counter", "Passes of the tick loop.", (double)rooms_ticks(host));
    histogram(&text, "tick_delay_seconds", "x", rooms_tick_delays(host));
    metric(&text, "commits_total", "counter", "Batches made durable.", (double)store_durable_batch(host->store));
    metric(&text, "pending_bytes", "gauge", "Writes waiting for the disk.", (double)store_pending_bytes(host->store));
    metric(&text, "outbox_in_flight", "gauge", "Calls to other services that are under way.",
           (double)outbox_in_flight(host));
    metric(&text, "faults_total", "counter", "Handlers that failed and were undone.", (double)faults_total(host));
    http_respond(request, 200, "text/plain; version=0.0.4; charset=utf-8", v_text(buffer_text(&text)));
}

static Status show_status(Call *call)
{
    const Host *host = call->host;
    Value mods = V_EMPTY_LIST;
    EACH_ITEM (name, call->version->load_order) {
        const Mod *mod = map_get(&call->version->mods, name->text);
        Value used;
        TRY(budget_storage_used(call, mod->name, &used));
        Value line =
            V_MAP({"name", *name}, {"version", v_text(mod->number)},
                  {"memory_bytes", v_int((int64_t)vm_memory_bytes(mod->vm))},
                  {"stored_bytes", v_int(value_int(used, "bytes"))}, {"timers", v_int(value_int(used, "timers"))});
        value_push(call->arena, &mods, value_copy(call->arena, line));
    }
    return call_return(call, V_MAP({"version", v_text(call->version->id)}, {"now_ms", v_int(call->now_ms)},
                                   {"players", v_int((int64_t)host->sessions.count)},
                                   {"rooms", v_int((int64_t)rooms_loaded(host))}, {"problems", reload_problems(host)},
                                   {"mods", mods}, {"faults", faults_list(call->arena, host)}));
}

const System STATUS_SYSTEM = {
    "status",
    .commands =
        COMMANDS({"server.status", "What is running, what it uses, and what has been failing.", show_status, NULL,
                  "`version`, `now_ms`, `players`, `rooms`, `problems` with the files on disk, `mods`, `faults`", ADMIN,
                  .transient = true}),
    .routes = ROUTES({"/healthz", "GET", serve_health}, {"/metrics", "GET", serve_metrics}),
};
