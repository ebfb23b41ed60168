#include "host/time/timers.h"

#include "host/lua/bridge.h"
#include "host/lua/budgets.h"
#include "host/lua/faults.h"
#include "host/output.h"

enum { SLICE_MS = 5, ROW_OVERHEAD_BYTES = 256 };

static const int64_t RETRY_AFTER_MS[] = {SECOND_MS, 10 * SECOND_MS, MINUTE_MS, 10 * MINUTE_MS, HOUR_MS};

static const Table ROWS = {"timer", 1};            /* handler/key → {due_ms, data, mod, failures, parked} */
static const Table DUE = {"timer_due", 1};         /* due_ms/handler/key → true, unless parked */
static const Table STALLED = {"timer_stalled", 1}; /* handler/key → true, if parked or failing */

typedef struct Timers {
    Trigger *wake;
} Timers;

void timers_wake(Host *host)
{
    trigger_set(((Timers *)host_state(host, &TIMERS_SYSTEM))->wake, 0);
}

static void wake_on_commit(Call *call)
{
    timers_wake(call->host);
}

static Status load(Call *call, const char *id, TimerRow *timer)
{
    Value row;
    TRY(tx_get(call->tx, &ROWS, id, &row));
    size_t size = strcspn(id, "/");
    *timer = (TimerRow){NULL};
    if (row.type != VALUE_NULL)
        *timer = (TimerRow){arena_copy(call->arena, id, size),
                            id + size + 1,
                            value_int(row, "due_ms"),
                            value_get(row, "data"),
                            value_text(row, "mod"),
                            (int)value_int(row, "failures"),
                            value_bool(row, "parked")};
    return OK;
}

Status timer_get(Call *call, const char *handler, const char *key, TimerRow *timer)
{
    return load(call, KEY(call->tx, "%s/%s", handler, key), timer);
}

static Status mark(Call *call, const Table *table, const char *key, bool present)
{
    return present ? tx_put(call->tx, table, key, v_bool(true)) : tx_delete(call->tx, table, key);
}

/* Adds or removes all that goes with a timer's row. */
static Status account_for(Call *call, const TimerRow *timer, bool present)
{
    const char *id = KEY(call->tx, "%s/%s", timer->handler, timer->key);
    if (!timer->parked)
        TRY(mark(call, &DUE, KEY(call->tx, "%s/%s", key_number(call->arena, timer->due_ms), id), present));
    if (timer->parked || timer->failures)
        TRY(mark(call, &STALLED, id, present));
    int sign = present ? 1 : -1;
    return budget_charge_storage(call, timer->mod, sign * (int64_t)(ROW_OVERHEAD_BYTES + value_weight(timer->data)),
                                 sign);
}

Status timer_cancel(Call *call, const char *handler, const char *key)
{
    TimerRow timer;
    TRY(timer_get(call, handler, key, &timer));
    if (!timer.handler)
        return OK;
    TRY(account_for(call, &timer, false));
    return tx_delete(call->tx, &ROWS, KEY(call->tx, "%s/%s", handler, key));
}

Status timer_put(Call *call, TimerRow timer)
{
    TRY(timer_cancel(call, timer.handler, timer.key));
    TRY(account_for(call, &timer, true));
    /* The loop looks every second anyway. */
    if (timer.due_ms < call->now_ms + 2 * SECOND_MS)
        call_on_commit(call, wake_on_commit, NULL);
    return tx_put(call->tx, &ROWS, KEY(call->tx, "%s/%s", timer.handler, timer.key),
                  V_MAP({"due_ms", v_int(timer.due_ms)}, {"data", timer.data}, {"mod", v_text(timer.mod)},
                        {"failures", v_int(timer.failures)}, {"parked", v_bool(timer.parked)}));
}

Status timer_set(Call *call, const char *handler, const char *key, int64_t due_ms, Value data)
{
    return timer_put(call, (TimerRow){handler, key, due_ms, data, call->mod ? call->mod->name : NULL});
}

static int64_t period_of(const Definition *definition, const char *key)
{
    return definition->spec && !*key ? ((const Timer *)definition->spec)->every_ms : 0;
}

/* A repeating timer's data is when it last fell due. Runs that were missed count as one. */
static int64_t latest_beat(const Call *call, const TimerRow *timer, int64_t period_ms)
{
    int64_t last_ms = MIN(value_as_int(timer->data), call->now_ms);
    return last_ms + (call->now_ms - last_ms) / period_ms * period_ms;
}

static Status run_handler(Call *call)
{
    const Definition *definition = call->definition;
    return definition->run ? definition->run(call) : script_call(call, definition->function, V_LIST(call->args), NULL);
}

static Status fire(Call *call, TimerRow timer, const Definition *definition)
{
    int64_t period_ms = period_of(definition, timer.key), next_ms = TIMER_NEVER;
    TRY(timer_cancel(call, timer.handler, timer.key));
    if (period_ms) {
        int64_t beat_ms = latest_beat(call, &timer, period_ms);
        next_ms = beat_ms + period_ms;
        TRY(timer_put(call, (TimerRow){timer.handler, "", next_ms, v_int(beat_ms)}));
    }
    Call inner = *call;
    inner.definition = definition;
    inner.args = period_ms ? V_NULL : timer.data;
    inner.data = &timer;
    Status status = call_attempt(&inner, run_handler);
    if (!status.error)
        return OK;
    const char *what = arena_format(call->arena, "the timer %s", timer.handler);
    if (status.error->refusal) {
        fault_report(call->host, what,
                     fail(call->arena, "refused", "%s: refused, and will not be tried again: %s", definition->where,
                          status.error->message));
        return OK;
    }
    fault_report(call->host, what, status);
    timer.due_ms =
        MIN(next_ms, call->now_ms + RETRY_AFTER_MS[MIN((size_t)timer.failures, COUNT_OF(RETRY_AFTER_MS) - 1)]);
    timer.failures++;
    return timer_put(call, timer);
}

static Status run_first(Call *call)
{
    int64_t *due_ms = (int64_t *)call->data;
    Scan scan = {&DUE};
    if (!scan_next(call->tx, &scan))
        return scan.status;
    *due_ms = strtoll(scan.key, NULL, 10);
    if (*due_ms > call->now_ms)
        return OK;
    TimerRow timer;
    TRY(load(call, strchr(scan.key, '/') + 1, &timer));
    if (!timer.handler)
        return tx_delete(call->tx, &DUE, scan.key);
    const Definition *definition = version_find(call->version, "timer", timer.handler);
    if (!definition || definition->off)
        timer.parked = true;
    else if (!budget_mod_may_run(call->host, definition->mod))
        timer.due_ms = call->now_ms + SECOND_MS;
    else
        return fire(call, timer, definition);
    return timer_put(call, timer);
}

int64_t timers_run_first(Host *host)
{
    SCRATCH(arena);
    int64_t due_ms = TIMER_NEVER;
    Status status = call_transact(&(Call){host, .arena = &arena, .data = &due_ms}, run_first);
    if (status.error)
        fault_report(host, "running timers", status);
    return status.error ? TIMER_NEVER : due_ms;
}

static void run_slice(void *data)
{
    Host *host = data;
    int64_t wait_ms = 0;
    for (int64_t until_ms = monotonic_ms() + SLICE_MS; wait_ms <= 0 && monotonic_ms() < until_ms;) {
        if (host->stopping)
            return;
        wait_ms = output_is_behind(host) ? SLICE_MS : timers_run_first(host) - clock_now_ms(&host->clock);
    }
    trigger_set(((Timers *)host_state(host, &TIMERS_SYSTEM))->wake, MIN(wait_ms, SECOND_MS));
}

static Status start_repeating(Call *call, const Definition *definition, int64_t period_ms)
{
    TimerRow timer;
    TRY(timer_get(call, definition->name, "", &timer));
    int64_t last_ms = timer.data.type == VALUE_INT ? timer.data.integer : call->now_ms;
    if (timer.handler && timer.due_ms == last_ms + period_ms)
        return OK;
    return timer_put(call, (TimerRow){definition->name, "", last_ms + period_ms, v_int(last_ms)});
}

static Status revive(Call *call, const char *handler)
{
    Scan scan = {&STALLED, KEY(call->tx, "%s/", handler)};
    while (scan_next(call->tx, &scan)) {
        TimerRow timer;
        TRY(load(call, scan.key, &timer));
        if (timer.handler)
            TRY(timer_put(
                call, (TimerRow){timer.handler, timer.key, MIN(timer.due_ms, call->now_ms), timer.data, timer.mod}));
    }
    return scan.status;
}

static Status warn_of_orphans(Call *call, const char *handler)
{
    SCRATCH(rows);
    Scan scan = {&ROWS, KEY(call->tx, "%s/", handler), .scratch = &rows};
    int count = 0;
    while (scan_next(call->tx, &scan))
        count++;
    version_warn(call->version,
                 "nothing handles the timer \"%s\", so %d of them will wait until something does; the admin command "
                 "timers.drop deletes them",
                 handler, count);
    return scan.status;
}

static Status adopt(Call *call)
{
    Scan scan = {&ROWS};
    while (scan_next(call->tx, &scan)) {
        const char *handler = arena_copy(call->arena, scan.key, strcspn(scan.key, "/"));
        const Definition *definition = version_find(call->version, "timer", handler);
        TRY(definition && !definition->off ? revive(call, handler) : warn_of_orphans(call, handler));
        /* '0' follows '/', and no other handler's name can fall between them. */
        scan.key = KEY(call->tx, "%s0", handler);
    }
    TRY(scan.status);
    EACH_DEFINITION (definition, call->version, "timer")
        if (period_of(definition, "") && !definition->off)
            TRY(start_repeating(call, definition, period_of(definition, "")));
    call_on_commit(call, wake_on_commit, NULL);
    return OK;
}

static Status drop(Call *call)
{
    const char *handler = arg_text(call, "name");
    if (version_find(call->version, "timer", handler))
        return refusal(call->arena, "timer_in_use", "something still handles \"%s\"", handler);
    Scan scan = {&ROWS, KEY(call->tx, "%s/", handler)};
    int64_t count = 0;
    for (; scan_next(call->tx, &scan); count++)
        TRY(timer_cancel(call, handler, scan.key + strlen(scan.prefix)));
    TRY(scan.status);
    return call_add(call, "dropped", v_int(count));
}

static void start(Host *host)
{
    ((Timers *)host_state(host, &TIMERS_SYSTEM))->wake = trigger_timer(host->loop, run_slice, host);
}

static void stop(Host *host)
{
    trigger_free(((Timers *)host_state(host, &TIMERS_SYSTEM))->wake);
}

const System TIMERS_SYSTEM = {
    "timers",
    .commands = COMMANDS({"timers.drop", "Deletes the timers of a handler that is gone for good.", drop,
                          FIELDS({"name", SCHEMA_NAME, "The handler's."}), "`dropped`", ADMIN}),
    .tables = TABLES(&ROWS, &DUE, &STALLED),
    .adopt = adopt,
    .state_size = sizeof(Timers),
    .start = start,
    .stop = stop,
};
