#include "features/economy/economy.h"

#include "features/metrics/metrics.h"
#include "kernel/time/time.h"
#include "kernel/time/timers.h"
#include "store/ledger.h"

enum { KEPT_DAYS = 90, MAX_EXPIRED = 24 };

/* The ledger's totals, noted once an hour. hour → asset/direction/name → total */
static const Table HISTORY = {"flow_history", 1};

static Status totals_now(Call *call, const char *prefix, Value *totals)
{
    Scan scan = {&LEDGER_FLOWS, prefix};
    for (*totals = V_EMPTY_MAP; scan_next(call->tx, &scan);)
        value_add(call->arena, totals, scan.key, scan.value);
    return scan.status;
}

static Status note_on_the_hour(Call *call)
{
    return timer_set(call, "economy.note", "", (call->now_ms / HOUR_MS + 1) * HOUR_MS, V_NULL);
}

static Status adopt(Call *call)
{
    TimerRow timer;
    TRY(timer_get(call, "economy.note", "", &timer));
    return timer.handler ? OK : note_on_the_hour(call);
}

static Status take_note(Call *call)
{
    Value totals;
    int64_t hour = call->timer->due_ms / HOUR_MS;
    TRY(note_on_the_hour(call));
    /* The newest of those that are too old stays, as what the first period is measured from. */
    Scan old = {&HISTORY, .key = key_number(call->arena, MAX(hour - KEPT_DAYS * 24L, 0)), .reverse = true};
    for (int i = 0; i <= MAX_EXPIRED && scan_next(call->tx, &old); i++)
        if (i)
            TRY(tx_delete(call->tx, &HISTORY, old.key));
    TRY(old.status);
    TRY(totals_now(call, "", &totals));
    return tx_put(call->tx, &HISTORY, key_number(call->arena, hour), totals);
}

/* As last noted up to that hour. Null before the first note. */
static Status totals_at(Call *call, int64_t hour, Value *totals)
{
    Scan scan = {&HISTORY, .key = key_number(call->arena, MAX(hour + 1, 0)), .reverse = true};
    *totals = scan_next(call->tx, &scan) ? scan.value : V_NULL;
    return scan.status;
}

static Value period(Call *call, int64_t hour, Value now, Value before, Value after)
{
    Value faucets = V_EMPTY_MAP, sinks = V_EMPTY_MAP;
    EACH_ENTRY (flow, now) {
        Total moved = total_parse(value_text(after, flow->key)) - total_parse(value_text(before, flow->key));
        if (moved > 0)
            value_add(call->arena, text_starts(strchr(flow->key, '/'), "/in/") ? &faucets : &sinks,
                      strrchr(flow->key, '/') + 1, v_int((int64_t)MIN(moved, VALUE_INT_MAX)));
    }
    return value_copy(call->arena, V_MAP({"from_ms", v_int(hour * HOUR_MS)}, {"faucets", faucets}, {"sinks", sinks}));
}

static Status flows(Call *call)
{
    int64_t step = text_equal(arg_text(call, "by"), "day") ? 24 : 1;
    int64_t last = call->now_ms / HOUR_MS - time_to_utc_ms(call, call->now_ms) / HOUR_MS % step;
    int64_t first = last - (arg_int(call, "count") - 1) * step;
    Value now, before, periods = V_EMPTY_LIST;
    TRY(totals_now(call, KEY(call->tx, "%s/", arg_text(call, "asset")), &now));
    TRY(totals_at(call, first, &before));
    for (int64_t hour = first; hour <= last; hour += step) {
        Value after = now;
        if (hour < last)
            TRY(totals_at(call, hour + step, &after));
        value_push(call->arena, &periods, period(call, hour, now, before, after));
        before = after;
    }
    return call_add(call, "periods", periods);
}

static Status metrics(Call *call)
{
    for (const char *const *way = NAMES("in", "out"); *way; way++) {
        bool minted = text_equal(*way, "in");
        Value totals;
        TRY(totals_now(call, KEY(call->tx, CASH "/%s/", *way), &totals));
        metric_begin(call, minted ? "cash_minted_total" : "cash_burned_total", "counter", "Cash, ever.");
        EACH_ENTRY (flow, totals)
            metric_sample(call, minted ? "faucet" : "sink", strrchr(flow->key, '/') + 1,
                          (double)total_parse(flow->value.text));
    }
    return OK;
}

const System ECONOMY_SYSTEM = {
    "economy",
    .commands = COMMANDS({"economy.flows",
                          "What each faucet minted and each sink burned in the latest hours or days. Totals are noted "
                          "hourly, and kept for 90 days.",
                          flows,
                          FIELDS({"asset", SCHEMA_NAME, "Or an item's id.", DEFAULT_TEXT(CASH)},
                                 {"by", SCHEMA_CHOICE, .choices = NAMES("hour", "day"), DEFAULT_TEXT("day")},
                                 {"count", SCHEMA_INT, .min = 1, .max = KEPT_DAYS - 1, DEFAULT_INT(14)}),
                          "`periods`, oldest first", ADMIN, .transient = true}),
    .timers = TIMERS({"economy.note", take_note}),
    .adopt = adopt,
    .tables = TABLES(&HISTORY),
    .metrics = metrics,
};
