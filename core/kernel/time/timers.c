#include "kernel/time/timers.h"

#include "kernel/lua/budgets.h"
#include "kernel/lua/callbacks.h"
#include "kernel/lua/faults.h"
#include "kernel/output.h"
#include "kernel/time/lanes.h"

enum { SLICE_MS = 5, ROW_OVERHEAD_BYTES = 256, RETRY_BATCH_BYTES = 1 << 20, DROP_BATCH_BYTES = 16 << 20 };

static const int64_t RETRY_AFTER_MS[] = {SECOND_MS, 10 * SECOND_MS, MINUTE_MS, 10 * MINUTE_MS, HOUR_MS};

static const Table ROWS = {"timer", 1};            /* handler/key → {due_ms, data, mod, failures, instigator} */
static const Table DUE = {"timer_due", 1};         /* handler/mod/due_ms/key → true */
static const Table FAILING = {"timer_failing", 1}; /* handler/key → true */

typedef struct Timers {
    Trigger *wake;
    Map lanes;
} Timers;

static Timers *timers_of(const Host *host)
{
    return host_state(host, &TIMERS_SYSTEM);
}

void timers_wake(Host *host)
{
    MAP_EACH (entry, &timers_of(host)->lanes)
        ((Lane *)entry->value)->held = false;
    trigger_set(timers_of(host)->wake, 0);
}

static Status load(Call *call, const char *id, TimerRow *timer)
{
    Value row;
    TRY(tx_get(call->tx, &ROWS, id, &row));
    size_t size = strcspn(id, "/");
    *timer = (TimerRow){NULL};
    if (row.type != VALUE_NULL)
        *timer = (TimerRow){.handler = arena_copy(call->arena, id, size),
                            .key = id + size + 1,
                            .due_ms = value_int(row, "due_ms"),
                            .data = value_get(row, "data"),
                            .mod = value_text(row, "mod"),
                            .failures = (int)value_int(row, "failures"),
                            .instigator = value_text(row, "instigator")};
    return OK;
}

Status timer_get(Call *call, const char *handler, const char *key, TimerRow *timer)
{
    return load(call, KEY(call->tx, "%s/%s", handler, key), timer);
}

Status timers_of_handler(Call *call, const char *handler, uint32_t most, Value *rows)
{
    Scan scan = {&ROWS, KEY(call->tx, "%s/", handler)};
    for (*rows = V_EMPTY_LIST; rows->count < most && scan_next(call->tx, &scan);)
        value_push(call->arena, rows, scan.value);
    return scan.status;
}

static int by_due(const void *a, const void *b)
{
    int64_t first = value_int(*(const Value *)a, "due_ms"), second = value_int(*(const Value *)b, "due_ms");
    return (first > second) - (first < second);
}

static Status add_soonest(Call *call, const char *handler, const char *mod, uint32_t most, Value *rows)
{
    Scan scan = {&DUE, KEY(call->tx, "%s/%s/", handler, mod)};
    for (uint32_t i = 0; i < most && scan_next(call->tx, &scan); i++) {
        TimerRow timer;
        TRY(timer_get(call, handler, strchr(scan.key + strlen(scan.prefix), '/') + 1, &timer));
        Value row = V_EMPTY_MAP;
        value_add_all(call->arena, &row,
                      V_MAP({"handler", v_text(handler)}, {"key", v_text(timer.key)}, {"due_ms", v_int(timer.due_ms)},
                            {"failures", v_int(timer.failures)}, {"data", *mod ? timer.data : V_NULL}));
        value_push(call->arena, rows, row);
    }
    return scan.status;
}

/* No list says which handlers have timers, since their mod may be gone, so this jumps from one to the next. */
Status timers_of_mod(Call *call, const char *mod, uint32_t most, Value *rows)
{
    Scan scan = {.table = &DUE};
    for (*rows = V_EMPTY_LIST; scan_next(call->tx, &scan);) {
        const char *handler = arena_copy(call->arena, scan.key, strcspn(scan.key, "/"));
        const Definition *definition = version_find(call->version, "timer", handler);
        TRY(add_soonest(call, handler, mod, most, rows));
        /* One that repeats counts against nobody. */
        if (definition && definition->mod && text_equal(definition->mod->name, mod))
            TRY(add_soonest(call, handler, "", most, rows));
        scan.key = KEY(call->tx, "%s/\x7f", handler);
    }
    if (rows->count)
        qsort((Value *)rows->items, rows->count, sizeof(Value), by_due);
    rows->count = MIN(rows->count, most);
    return scan.status;
}

static Status mark(Call *call, const Table *table, const char *key, bool present)
{
    return present ? tx_put(call->tx, table, key, v_bool(true)) : tx_delete(call->tx, table, key);
}

static const char *lane_of(Call *call, const TimerRow *timer)
{
    return KEY(call->tx, "%s/%s", timer->handler, timer->mod ? timer->mod : "");
}

/* Adds or removes all that goes with a timer's row. */
static Status account_for(Call *call, const TimerRow *timer, bool present)
{
    TRY(mark(call, &DUE,
             KEY(call->tx, "%s/%s/%s", lane_of(call, timer), key_number(call->arena, timer->due_ms), timer->key),
             present));
    if (timer->failures)
        TRY(mark(call, &FAILING, KEY(call->tx, "%s/%s", timer->handler, timer->key), present));
    int sign = present ? 1 : -1;
    return budget_charge_storage(call, timer->mod, sign * (int64_t)(ROW_OVERHEAD_BYTES + value_weight(timer->data)),
                                 sign);
}

static Status remove_timer(Call *call, const TimerRow *timer)
{
    TRY(account_for(call, timer, false));
    return tx_delete(call->tx, &ROWS, KEY(call->tx, "%s/%s", timer->handler, timer->key));
}

Status timer_cancel(Call *call, const char *handler, const char *key)
{
    TimerRow timer;
    TRY(timer_get(call, handler, key, &timer));
    return timer.handler ? remove_timer(call, &timer) : OK;
}

Status timer_put(Call *call, TimerRow timer)
{
    TRY(timer_cancel(call, timer.handler, timer.key));
    TRY(account_for(call, &timer, true));
    if (timer.mod && !timer.instigator)
        timer.instigator = call_instigator(call);
    /* Neither of these needs undoing. The loop looks every second anyway. */
    lanes_note(&timers_of(call->host)->lanes, lane_of(call, &timer), timer.due_ms);
    if (timer.due_ms < call->now_ms + 2 * SECOND_MS)
        trigger_set(timers_of(call->host)->wake, 0);
    return tx_put(call->tx, &ROWS, KEY(call->tx, "%s/%s", timer.handler, timer.key),
                  V_MAP({"due_ms", v_int(timer.due_ms)}, {"data", timer.data}, {"mod", v_text(timer.mod)},
                        {"failures", v_int(timer.failures)}, {"instigator", v_text(timer.instigator)}));
}

Status timer_set(Call *call, const char *handler, const char *key, int64_t due_ms, Value data)
{
    return timer_put(
        call,
        (TimerRow){
            .handler = handler, .key = key, .due_ms = due_ms, .data = data, .mod = call->mod ? call->mod->name : NULL});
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

static bool is_not_now(Status status)
{
    return status_is(status, TIMER_NOT_NOW) && !status.error->refusal;
}

static Status fire(Call *call, TimerRow timer)
{
    const Definition *definition = version_find(call->version, "timer", timer.handler);
    int64_t period_ms = period_of(definition, timer.key), next_ms = TIMER_NEVER;
    TRY(remove_timer(call, &timer));
    if (period_ms) {
        int64_t beat_ms = latest_beat(call, &timer, period_ms);
        next_ms = beat_ms + period_ms;
        TRY(timer_put(call,
                      (TimerRow){.handler = timer.handler, .key = "", .due_ms = next_ms, .data = v_int(beat_ms)}));
    }
    Call inner = *call;
    inner.definition = definition;
    inner.args = period_ms ? V_NULL : timer.data;
    inner.timer = &timer;
    Status status = call_attempt(&inner, run_handler);
    if (!status.error || is_not_now(status))
        return status;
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

/* Runs the lane's first timer if the lane was right about its time, and otherwise puts the lane right. */
static Status run_lane(Call *call)
{
    Lane *lane = call_data(call, Lane);
    Scan scan = {&DUE, KEY(call->tx, "%s/", lane->name),
                 .key = KEY(call->tx, "%s/%s", lane->name, key_number(call->arena, lane->next_ms))};
    if (!scan_next(call->tx, &scan)) {
        TRY(scan.status);
        lanes_remove(&timers_of(call->host)->lanes, lane);
        return OK;
    }
    char *key;
    int64_t expected_ms = lane->next_ms;
    lane->next_ms = strtoll(scan.key + strlen(scan.prefix), &key, 10);
    if (lane->next_ms != expected_ms)
        return OK;
    TimerRow timer;
    TRY(timer_get(call, lane->handler, key + 1, &timer));
    call->turn->payer = lane_payer(lane, call->version);
    call->turn->instigator = timer.instigator;
    return timer.handler ? fire(call, timer) : tx_delete(call->tx, &DUE, scan.key);
}

int64_t timers_run_first(Host *host)
{
    SCRATCH(arena);
    int64_t next_ms;
    Lane *lane = lanes_pick(&timers_of(host)->lanes, host, &next_ms);
    Status status = lane ? call_transact(&(Call){host, .arena = &arena, .data = CALL_DATA(Lane, lane)}, run_lane) : OK;
    if (!status.error)
        return next_ms;
    lane->held = true;
    if (!is_not_now(status))
        fault_report(host, "running timers", status);
    return next_ms;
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
    trigger_set(timers_of(host)->wake, MIN(wait_ms, SECOND_MS));
}

static Status start_repeating(Call *call, const Definition *definition, int64_t period_ms)
{
    TimerRow timer;
    TRY(timer_get(call, definition->name, "", &timer));
    int64_t last_ms = timer.data.type == VALUE_INT ? timer.data.integer : call->now_ms;
    if (timer.handler && timer.due_ms == last_ms + period_ms)
        return OK;
    return timer_put(
        call,
        (TimerRow){.handler = definition->name, .key = "", .due_ms = last_ms + period_ms, .data = v_int(last_ms)});
}

/* Makes failing timers due, a few in each transaction. Its data is the last one that it has done. */
static Status retry_failing(Call *call)
{
    int64_t due_ms = call->timer->due_ms;
    Scan scan = {&FAILING, .key = value_as_text(call->args)};
    while (scan_next(call->tx, &scan)) {
        TimerRow timer;
        TRY(load(call, scan.key, &timer));
        timer.due_ms = MIN(timer.due_ms, due_ms);
        timer.failures = 0;
        if (timer.handler)
            TRY(timer_put(call, timer));
        if (call->arena->used_bytes > RETRY_BATCH_BYTES)
            return timer_set(call, "timers.retry", "all", due_ms, v_text(scan.key));
    }
    return scan.status;
}

static Status warn_of_orphans(Call *call, const char *lane, const char *handler)
{
    SCRATCH(rows);
    Scan scan = {&DUE, KEY(call->tx, "%s/", lane), .scratch = &rows};
    int count = 0;
    while (scan_next(call->tx, &scan))
        count++;
    version_warn(call->version,
                 "nothing handles the timer \"%s\", so %d of them will wait until something does; the admin command "
                 "timers.drop deletes them",
                 handler, count);
    return scan.status;
}

static Status find_lanes(Call *call)
{
    Scan scan = {&DUE};
    while (scan_next(call->tx, &scan)) {
        const char *handler = arena_copy(call->arena, scan.key, strcspn(scan.key, "/")),
                   *mod = scan.key + strlen(handler) + 1;
        const char *lane = KEY(call->tx, "%s/%.*s", handler, (int)strcspn(mod, "/"), mod);
        lanes_note(&timers_of(call->host)->lanes, lane, 0);
        if (!version_find(call->version, "timer", handler))
            TRY(warn_of_orphans(call, lane, handler));
        /* '0' follows '/', and no other lane's rows can fall between them. */
        scan.key = KEY(call->tx, "%s0", lane);
    }
    return scan.status;
}

static Status adopt(Call *call)
{
    TRY(find_lanes(call));
    EACH_DEFINITION (definition, call->version, "timer")
        if (period_of(definition, "") && !definition->off)
            TRY(start_repeating(call, definition, period_of(definition, "")));
    timers_wake(call->host);
    Scan failing = {&FAILING};
    return scan_next(call->tx, &failing) ? timer_set(call, "timers.retry", "all", call->now_ms, V_NULL)
                                         : failing.status;
}

static Status drop(Call *call)
{
    const char *handler = arg_text(call, "name");
    if (version_find(call->version, "timer", handler))
        return refusal(call->arena, "timer_in_use", "something still handles \"%s\"", handler);
    Scan scan = {&ROWS, KEY(call->tx, "%s/", handler)};
    int64_t count = 0;
    for (; scan_next(call->tx, &scan) && call->arena->used_bytes < DROP_BATCH_BYTES; count++)
        TRY(timer_cancel(call, handler, scan.key + strlen(scan.prefix)));
    TRY(scan.status);
    return call_return(call, V_MAP({"dropped", v_int(count)}, {"more", v_bool(scan.key)}));
}

static void start(Host *host)
{
    timers_of(host)->wake = trigger_timer(host->loop, run_slice, host);
}

static void stop(Host *host)
{
    trigger_free(timers_of(host)->wake);
    lanes_free(&timers_of(host)->lanes);
}

const System TIMERS_SYSTEM = {
    "timers",
    .commands = COMMANDS(
        {"timers.drop", "Deletes the timers of a handler that is gone for good, some thousands at a time.", drop,
         FIELDS({"name", SCHEMA_NAME, "The handler's."}), "`dropped`, and `more` if it must be run again", ADMIN}),
    .timers = TIMERS({"timers.retry", retry_failing}),
    .tables = TABLES(&ROWS, &DUE, &FAILING),
    .adopt = adopt,
    .state_size = sizeof(Timers),
    .start = start,
    .stop = stop,
};
