#include "session/sweep.h"

#include "kernel/time/timers.h"

enum { ROWS_PER_SLICE = 200 };

/* Rows that are nearly old enough go along, so that a busy table wakes its sweep once an hour and not for each row. */
static const int64_t EARLY_MS = HOUR_MS;

Status sweep_start(Call *call, const Sweep *sweep, const char *key, Value data)
{
    Call inner = *call;
    inner.args = data;
    const char *after = value_text(data, "after");
    int64_t next_ms = sweep->at_age_ms ? call->now_ms + sweep->at_age_ms : TIMER_NEVER;
    Scan scan = {sweep->table, sweep->below_key ? KEY(call->tx, "%s/", key) : NULL, .key = after};
    for (int visited = 0; scan_next(call->tx, &scan); visited++) {
        int64_t due_ms = sweep->at_age_ms ? sweep->time_of(scan.value) + sweep->at_age_ms : 0;
        if (visited == ROWS_PER_SLICE || due_ms > call->now_ms + EARLY_MS) {
            next_ms = visited == ROWS_PER_SLICE ? call->now_ms : due_ms;
            break;
        }
        after = arena_text(call->arena, scan.key);
        TRY(sweep->visit(&inner, after, scan.value));
    }
    TRY(scan.status);
    if (next_ms == TIMER_NEVER)
        return OK;
    data = value_copy(call->arena, data);
    value_set(call->arena, &data, "after", v_text(after));
    return timer_put(call, (TimerRow){.handler = sweep->timer, .key = key, .due_ms = next_ms, .data = data});
}

Status sweep_start_once(Call *call, const Sweep *sweep)
{
    Value started;
    const char *key = KEY(call->tx, "sweep/%s", sweep->timer);
    TRY(tx_get(call->tx, &META_TABLE, key, &started));
    if (started.type != VALUE_NULL)
        return OK;
    TRY(tx_put(call->tx, &META_TABLE, key, v_bool(true)));
    return sweep_start(call, sweep, "", V_EMPTY_MAP);
}

Status sweep_resume(Call *call, const Sweep *sweep)
{
    return sweep_start(call, sweep, call->timer->key, call->args);
}
