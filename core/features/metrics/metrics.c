#include "features/metrics/metrics.h"

#include "kernel/lua/faults.h"

#include <sodium.h>

#define TOKEN_VARIABLE "GRISTMILL_METRICS_TOKEN"

typedef struct Page {
    Buffer text;
    const char *name;
} Page;

void metric_begin(Call *call, const char *name, const char *type, const char *help)
{
    Page *page = call_data(call, Page);
    page->name = name;
    buffer_format(&page->text, "# HELP gristmill_%s %s\n# TYPE gristmill_%s %s\n", name, help, name, type);
}

static void write_sample(Call *call, const char *suffix, double value)
{
    Page *page = call_data(call, Page);
    buffer_format(&page->text, "gristmill_%s%s %.16g\n", page->name, suffix, value);
}

void metric_sample(Call *call, const char *label, const char *label_value, double value)
{
    write_sample(call, arena_format(call->arena, "{%s=\"%s\"}", label, label_value), value);
}

void metric_gauge(Call *call, const char *name, const char *help, double value)
{
    metric_begin(call, name, "gauge", help);
    write_sample(call, "", value);
}

void metric_counter(Call *call, const char *name, const char *help, double value)
{
    metric_begin(call, name, "counter", help);
    write_sample(call, "", value);
}

void metric_histogram(Call *call, const char *name, const char *help, const Histogram *histogram)
{
    metric_begin(call, name, "histogram", help);
    for (int i = 0; i < HISTOGRAM_BOUNDS; i++)
        write_sample(call, arena_format(call->arena, "_bucket{le=\"%g\"}", HISTOGRAM_BOUNDS_MS[i] / 1000.0),
                     (double)histogram->at_most[i]);
    write_sample(call, "_bucket{le=\"+Inf\"}", (double)histogram->count);
    write_sample(call, "_sum", histogram->sum_ms / 1000);
    write_sample(call, "_count", (double)histogram->count);
}

static bool has_token(Arena *arena, HttpRequest *request)
{
    const char *token = getenv(TOKEN_VARIABLE), *given = http_header(request, "Authorization");
    const char *wanted = token && *token ? arena_format(arena, "Bearer %s", token) : NULL;
    return wanted && given && strlen(given) == strlen(wanted) && sodium_memcmp(given, wanted, strlen(wanted)) == 0;
}

static Status collect(Call *call)
{
    return call_systems(call, HOOK(metrics));
}

static void serve(Host *host, HttpRequest *request)
{
    SCRATCH(arena);
    Page page = {{&arena}};
    if (!http_is_local(&arena, request) && !has_token(&arena, request)) {
        http_refuse(request, 403, "forbidden",
                    "Metrics are for this machine, or for the bearer of " TOKEN_VARIABLE ".");
        return;
    }
    Status status = call_transact(&(Call){host, .arena = &arena, .data = CALL_DATA(Page, &page)}, collect);
    if (status.error) {
        fault_report(host, "the metrics", status);
        http_refuse(request, 503, "busy", "The server cannot do that now.");
        return;
    }
    http_respond(request, 200, "text/plain; version=0.0.4; charset=utf-8", v_text(buffer_text(&page.text)));
}

const System METRICS_SYSTEM = {"metrics", .routes = ROUTES({"/metrics", "GET", serve})};
