#include "host/time/time.h"

#include "host/time/timers.h"
#include "host/wire/deferred.h"
#include "store/ledger.h"

#include <math.h>
#include <time.h>

/* Keeps every time, and every time with a duration added, within what keys and scripts hold. */
#define MAX_OFFSET_MS (10 * DURATION_MAX_MS)

/* The clock is stored at least this often while anyone is connected. */
#define HEARTBEAT_MS (30 * SECOND_MS)
/* Screens that show growing cash are drawn again each second, or less often where that would be too many. */
enum { PULSE_MS_PER_PLAYER = 4 };

typedef struct Time {
    Trigger *pulse;
    int64_t restored_ms; /* game time */
    int64_t saved_at_ms; /* monotonic */
} Time;

static Time *time_of(const Host *host)
{
    return host_state(host, &TIME_SYSTEM);
}

Value time_to_script(int64_t ms)
{
    return v_number((double)ms / 1000);
}

int64_t time_from_script(Value seconds)
{
    return llround(value_as_number(seconds) * 1000);
}

Status time_restore(Call *call)
{
    Clock *clock = &call->host->clock;
    Value stored;
    TRY(tx_get(call->tx, &META_TABLE, "clock", &stored));
    clock->offset_ms = value_int(stored, "offset_ms");
    clock->now_ms = MAX(clock->now_ms, value_int(stored, "now_ms"));
    time_of(call->host)->restored_ms = value_int(stored, "now_ms");
    return OK;
}

int64_t time_last_served_ms(const Call *call)
{
    return MIN(call->now_ms, time_of(call->host)->restored_ms + HEARTBEAT_MS + 2 * SECOND_MS);
}

static Status save(Call *call)
{
    time_of(call->host)->saved_at_ms = monotonic_ms();
    return tx_put(call->tx, &META_TABLE, "clock",
                  V_MAP({"offset_ms", v_int(call->host->clock.offset_ms)}, {"now_ms", v_int(call->now_ms)}));
}

static Status beat(Call *call)
{
    call_note_change(call, &LEDGER_INCOMES, LEDGER_GROWING);
    return monotonic_ms() - time_of(call->host)->saved_at_ms >= HEARTBEAT_MS ? save(call) : OK;
}

static void pulse(void *data)
{
    Host *host = data;
    if (host->stopping)
        return;
    if (host->sessions.count)
        host_transact(host, "the clock", beat, NULL);
    trigger_set(time_of(host)->pulse, MAX(SECOND_MS, (int64_t)host->sessions.count * PULSE_MS_PER_PLAYER));
}

static void start(Host *host)
{
    time_of(host)->pulse = trigger_timer(host->loop, pulse, host);
    trigger_set(time_of(host)->pulse, SECOND_MS);
}

static void stop(Host *host)
{
    trigger_free(time_of(host)->pulse);
}

static void move_clock(Call *call)
{
    clock_advance(&call->host->clock, arg_int(call, "seconds"));
    timers_wake(call->host);
}

static Status advance(Call *call)
{
    if (!call->host->setup->dev)
        return refusal(call->arena, "dev_only", "the clock can never be set back, so moving it needs serve --dev");
    if (call->host->clock.offset_ms + arg_int(call, "seconds") > MAX_OFFSET_MS)
        return refusal(call->arena, "too_far", "the clock can be moved 100 years in all");
    const char *ticket;
    int64_t then_ms = call->now_ms + arg_int(call, "seconds");
    TRY(deferred_begin(call, TICKET_SURVIVES_RESTART, &ticket));
    call_on_commit(call, move_clock, NULL);
    TRY(call_broadcast(call, V_NULL, "clock", V_MAP({"now_ms", v_int(then_ms)})));
    /* Timers run in order, so by the time of this one every other that fell due has run. */
    return timer_set(call, "clock.answer", ticket, then_ms + 1, v_text(ticket));
}

static Status answer(Call *call)
{
    call_note_change(call, &LEDGER_INCOMES, LEDGER_GROWING);
    return deferred_settle(call, call->args.text, OK, V_MAP({"now_ms", v_int(call->now_ms)}));
}

static Status lua_now(Call *call)
{
    return call_return(call, time_to_script(call->now_ms));
}

static Status lua_date(Call *call)
{
    time_t seconds = (time_t)arg_number(call, "time");
    struct tm date;
    gmtime_r(&seconds, &date);
    char day[16];
    strftime(day, sizeof day, "%F", &date);
    return call_return(call, V_MAP({"year", v_int(date.tm_year + 1900)}, {"month", v_int(date.tm_mon + 1)},
                                   {"day", v_int(date.tm_mday)}, {"hour", v_int(date.tm_hour)},
                                   {"minute", v_int(date.tm_min)}, {"second", v_int(date.tm_sec)},
                                   {"weekday", v_int(date.tm_wday ? date.tm_wday : 7)}, {"iso", v_text(day)}));
}

const System TIME_SYSTEM = {
    "time",
    "Times are seconds since 1970, UTC, to the millisecond. A duration is seconds, or text such as `\"90s\"`, "
    "`\"1h30m\"`, `\"2d\"` or `\"1w\"`.",
    .commands = COMMANDS({"clock.advance", "Moves the game's clock forward, for good. Needs `--dev`.", advance,
                          FIELDS({"seconds", SCHEMA_DURATION, "How far."}),
                          "`now_ms`, once the timers that fell due have run", ADMIN, "/advance seconds"}),
    .timers = TIMERS({"clock.answer", answer}),
    .classes = CLASSES({"Date", "A time in UTC.",
                        FIELDS({"year", SCHEMA_INT}, {"month", SCHEMA_INT}, {"day", SCHEMA_INT}, {"hour", SCHEMA_INT},
                               {"minute", SCHEMA_INT}, {"second", SCHEMA_INT}, {"weekday", SCHEMA_INT, "Monday is 1."},
                               {"iso", SCHEMA_TEXT, "The day, as in `\"2026-01-31\"`."})}),
    .functions = FUNCTIONS({"now", "The game's time. It stands still during a handler, and never goes back.", lua_now,
                            PHASE_READ, NULL, "number"},
                           {"date", "Takes a time apart.", lua_date, PHASE_ANY, FIELDS({"time", SCRIPT_TIME}), "Date"}),
    .tables = TABLES(&LEDGER_INCOMES),
    .state_size = sizeof(Time),
    .start = start,
    .stop = stop,
    .before_commit = save,
};
