#include "features/clock/steps.h"

#include "base/log.h"
#include "features/metrics/metrics.h"
#include "kernel/subcommand/doctor.h"
#include "kernel/time/time.h"
#include "kernel/time/timers.h"
#include "session/deferred.h"
#include "session/session.h"

#include <sys/timex.h>

enum { LOOK_EVERY_MS = 250 };
/* Skipping more than this disconnects everyone first, so that it counts as time away, as it would have in a restart. */
#define MAX_SKIP_ONLINE_MS (5 * MINUTE_MS)

typedef struct Steps {
    Trigger *look;
    int64_t logged_since_ms, logged_ignored;
    int64_t adopted, last_step_ms;
    bool last_was_adopted;
    char ticket[ID_SIZE]; /* of a `clock.trust` that waits for the next look */
} Steps;

static Steps *steps_of(const Host *host)
{
    return host_state(host, &CLOCK_STEPS_SYSTEM);
}

static const char *describe_step(Arena *arena, int64_t step_ms)
{
    return arena_format(arena, "%s %s", duration_round(arena, step_ms), step_ms > 0 ? "ahead of" : "behind");
}

static void log_news(Arena *arena, Host *host)
{
    Steps *steps = steps_of(host);
    const Clock *clock = &host->clock;
    if (steps->logged_ignored != clock->steps_ignored) {
        log_warn("the system clock was %s the game's for a while; the game ignored that",
                 describe_step(arena, clock->last_ignored_ms));
        steps->logged_ignored = clock->steps_ignored;
        steps->last_step_ms = clock->last_ignored_ms;
        steps->last_was_adopted = false;
    }
    if (!clock->step_ms || steps->logged_since_ms == clock->step_since_ms)
        return;
    steps->logged_since_ms = clock->step_since_ms;
    if (clock->system_unset)
        log_warn("the system clock has not been set; the game keeps its own time until it is");
    else if (clock_step_wait_ms(clock) > 0)
        log_warn("the system clock is %s the game's, because it was set or the machine was off; if that holds for %s, "
                 "the game will adopt it. The admin command clock.trust does so now",
                 describe_step(arena, clock->step_ms), duration_round(arena, clock_step_wait_ms(clock)));
}

static Status announce(Call *call)
{
    TRY(time_store(call));
    return call_broadcast(call, V_NULL, "clock", time_for_client(call, call->now_ms));
}

static void adopt_step(Arena *arena, Host *host)
{
    Steps *steps = steps_of(host);
    Clock *clock = &host->clock;
    while (clock_step_skip_ms(clock) > MAX_SKIP_ONLINE_MS && host->sessions.count)
        session_end(map_first(&host->sessions), CLOSE_TRY_LATER, "The server's clock is catching up.");
    /* Leaving reads the clock again. */
    if (clock_step_wait_ms(clock) < 0)
        return;
    int64_t skip_ms = clock_step_skip_ms(clock);
    steps->last_step_ms = clock->step_ms;
    steps->last_was_adopted = true;
    steps->adopted++;
    clock_adopt_step(clock);
    log_warn("the game has adopted the system clock, which was %s its own: %s",
             describe_step(arena, steps->last_step_ms),
             skip_ms ? arena_format(arena, "it is catching up on %s", duration_round(arena, skip_ms))
                     : "dates and resets follow it, and no time is skipped or repeated");
    host_transact(host, "adopting the system clock", announce, NO_CALL_DATA);
    timers_wake(host);
}

/* Timers run in order, so by the time of this one every other that fell due has run. */
static Status answer_after_timers(Call *call)
{
    const char *ticket = steps_of(call->host)->ticket;
    return timer_set(call, "clock.answer", ticket, call->now_ms + 1, v_text(ticket));
}

static void look(void *data)
{
    SCRATCH(arena);
    Host *host = data;
    Steps *steps = steps_of(host);
    if (host->stopping)
        return;
    clock_now_ms(&host->clock);
    log_news(&arena, host);
    int64_t wait_ms = clock_step_wait_ms(&host->clock);
    if (wait_ms == 0 || (wait_ms > 0 && steps->ticket[0]))
        adopt_step(&arena, host);
    if (steps->ticket[0])
        host_transact(host, "clock.trust", answer_after_timers, NO_CALL_DATA);
    steps->ticket[0] = '\0';
    trigger_set(steps->look, LOOK_EVERY_MS);
}

static void look_now(Call *call)
{
    trigger_set(steps_of(call->host)->look, 0);
}

static void forget_ticket(void *steps)
{
    ((Steps *)steps)->ticket[0] = '\0';
}

static Status trust(Call *call)
{
    Steps *steps = steps_of(call->host);
    if (steps->ticket[0])
        return refusal_busy(call->arena);
    if (call->host->clock.system_unset)
        return refusal(call->arena, "clock_unset", "the system clock is before 2025; set it first");
    const char *ticket;
    TRY(deferred_begin(call, TICKET_ENDS_WITH_PROCESS, &ticket));
    TEXT_STORE(steps->ticket, ticket);
    tx_on_rollback(call->tx, forget_ticket, steps);
    call_on_commit(call, look_now, NO_CALL_DATA);
    return OK;
}

Value clock_steps_describe(Arena *arena, const Host *host)
{
    const Steps *steps = steps_of(host);
    const Clock *clock = &host->clock;
    int64_t wait_ms = clock_step_wait_ms(clock);
    Value last = V_MAP({"step_ms", v_int(steps->last_step_ms)}, {"adopted", v_bool(steps->last_was_adopted)});
    return value_copy(arena,
                      V_MAP({"step_ms", v_int(clock->step_ms)}, {"adopts_in_ms", wait_ms < 0 ? V_NULL : v_int(wait_ms)},
                            {"ahead_of_utc_ms", v_int(calendar_ahead_ms(&clock->calendar, clock->now_ms))},
                            {"last", steps->last_step_ms ? last : V_NULL}));
}

static Status metrics(Call *call)
{
    const Clock *clock = &call->host->clock;
    metric_gauge(call, "clock_step_seconds", "How far the system clock is ahead of the game's, while that is in doubt.",
                 (double)clock->step_ms / SECOND_MS);
    metric_gauge(call, "clock_ahead_of_utc_seconds", "How far game time is ahead of UTC, since the clock was set back.",
                 (double)calendar_ahead_ms(&clock->calendar, clock->now_ms) / SECOND_MS);
    metric_counter(call, "clock_steps_ignored_total", "Steps of the system clock that were taken back.",
                   (double)clock->steps_ignored);
    metric_counter(call, "clock_steps_adopted_total", "Steps of the system clock that lasted.",
                   (double)steps_of(call->host)->adopted);
    return OK;
}

static void examine(Doctor *doctor)
{
    static const char ADVICE[] = "Have the machine set its clock from the network, as `timedatectl set-ntp true` does.";
    Clock stored = {0};
    bool has_run = doctor->store && !time_load(doctor->store, &stored).error;
    int64_t behind_ms = has_run ? clock_utc_ms(&stored) - system_clock_ms() : 0;
    if (system_clock_ms() < CLOCK_EARLIEST_MS)
        doctor_report(doctor, FINDING_PROBLEM, "clock", "it has not been set", ADVICE);
    else if (behind_ms > MINUTE_MS)
        doctor_report(doctor, FINDING_PROBLEM, "clock",
                      arena_format(doctor->arena, "it is %s behind the time at which the game last ran",
                                   duration_round(doctor->arena, behind_ms)),
                      ADVICE);
    else if (adjtimex(&(struct timex){0}) == TIME_ERROR)
        doctor_report(doctor, FINDING_WARNING, "clock", "nothing keeps it in step with a time server", ADVICE);
    else
        doctor_report(doctor, FINDING_FINE, "clock", "it is set, and is not behind the game's", NULL);
}

static void start(Host *host)
{
    steps_of(host)->look = trigger_timer(host->loop, look, host);
}

static void serving(Host *host)
{
    look(host);
}

static void stop(Host *host)
{
    trigger_free(steps_of(host)->look);
}

const System CLOCK_STEPS_SYSTEM = {
    "clock",
    .commands = COMMANDS({.name = "clock.trust",
                          .doc = "Adopts the system clock now, where the game would wait to see whether a step lasts.",
                          .run = trust,
                          .returns = "`now_ms`, once the timers that fell due have run",
                          .role = ADMIN}),
    .state_size = sizeof(Steps),
    .start = start,
    .serving = serving,
    .stop = stop,
    .metrics = metrics,
    .examine = examine,
};
