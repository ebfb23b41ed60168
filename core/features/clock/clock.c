#include "features/clock/clock.h"

#include "features/world/steps.h"
#include "kernel/time/time.h"
#include "kernel/time/timers.h"
#include "session/deferred.h"
#include "session/session.h"
#include "store/ledger.h"

/* Keeps every time, and every time with a duration added, within what keys and scripts hold. */
#define MAX_OFFSET_MS (10 * DURATION_MAX_MS)

/* Screens that show growing cash are drawn again each second, or less often where that would be too many. */
enum { PULSE_MS_PER_PLAYER = 4 };

typedef struct Timekeeper {
    Trigger *pulse;
} Timekeeper;

static Timekeeper *timekeeper_of(const Host *host)
{
    return host_state(host, &CLOCK_SYSTEM);
}

static Status beat(Call *call)
{
    call_note_change(call, &LEDGER_INCOMES, LEDGER_GROWING);
    return time_keep_stored(call);
}

static void pulse(void *data)
{
    Host *host = data;
    if (host->stopping)
        return;
    if (host->sessions.count)
        host_transact(host, "the clock", beat, NO_CALL_DATA);
    trigger_set(timekeeper_of(host)->pulse, MAX(SECOND_MS, (int64_t)host->sessions.count * PULSE_MS_PER_PLAYER));
}

static void start(Host *host)
{
    timekeeper_of(host)->pulse = trigger_timer(host->loop, pulse, host);
    trigger_set(timekeeper_of(host)->pulse, SECOND_MS);
}

static void stop(Host *host)
{
    trigger_free(timekeeper_of(host)->pulse);
}

static void move_clock(Call *call)
{
    clock_advance(&call->host->clock, arg_int(call, "seconds"));
    steps_wake(call->host);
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
    call_on_commit(call, move_clock, NO_CALL_DATA);
    TRY(call_broadcast(call, V_NULL, "clock", time_for_client(call, then_ms)));
    /* Timers run in order, so by the time of this one every other that fell due has run. */
    return timer_set(call, "clock.answer", ticket, then_ms + 1, v_text(ticket));
}

static Status answer(Call *call)
{
    call_note_change(call, &LEDGER_INCOMES, LEDGER_GROWING);
    return deferred_settle(call, call->args.text, OK, V_MAP({"now_ms", v_int(call->now_ms)}));
}

const System CLOCK_SYSTEM = {
    "clock_advance",
    .commands = COMMANDS({"clock.advance", "Moves the game's clock forward, for good. Needs `--dev`.", advance,
                          FIELDS({"seconds", SCHEMA_DURATION, "How far."}),
                          "`now_ms`, once the timers that fell due have run", ADMIN, "/advance seconds"}),
    .timers = TIMERS({"clock.answer", answer}),
    .tables = TABLES(&LEDGER_INCOMES),
    .state_size = sizeof(Timekeeper),
    .start = start,
    .stop = stop,
};
