#include "base/game_clock.h"

/* The system clock may be ahead by this much and be followed at once. */
#define FOLLOW_MS (2 * SECOND_MS)
/* And behind by this much, which the game gives back by running one part in SLOWING slower. */
#define GIVE_BACK_MS MINUTE_MS
enum { SLOWING = 100 };

/* How long a step must last. The larger it is, the more harm it does if it is wrong. */
#define DOUBT_MS MINUTE_MS
#define LARGE_STEP_MS (7 * DAY_MS)
#define LARGE_STEP_DOUBT_MS (3 * MINUTE_MS)

int64_t calendar_ahead_ms(const Calendar *calendar, int64_t at_ms)
{
    size_t count = calendar->count;
    while (count && calendar->corrections[count - 1].at_ms > at_ms)
        count--;
    return count ? calendar->corrections[count - 1].ahead_ms : 0;
}

static int64_t ahead_ms(const Clock *clock)
{
    return calendar_ahead_ms(&clock->calendar, INT64_MAX);
}

static void note_step(Clock *clock, int64_t step_ms)
{
    if (step_ms && clock->step_ms && llabs(step_ms - clock->step_ms) <= FOLLOW_MS) {
        clock->step_ms = step_ms;
        return;
    }
    if (clock->step_ms) {
        clock->steps_ignored++;
        clock->last_ignored_ms = clock->step_ms;
    }
    clock->step_ms = step_ms;
    clock->step_since_ms = clock->read_at_ms;
    if (!step_ms)
        clock->last_origin_ms = 0;
}

int64_t clock_observe(Clock *clock, int64_t system_ms, int64_t uptime)
{
    int64_t before_ms = clock->read_at_ms ? clock->read_at_ms : uptime;
    int64_t advised_ms = system_ms + clock->offset_ms + ahead_ms(clock);
    clock->read_at_ms = uptime;
    clock->system_unset = system_ms < CLOCK_EARLIEST_MS;
    clock->now_ms = clock->now_ms ? clock->now_ms + uptime - before_ms : advised_ms;
    int64_t difference_ms = advised_ms - clock->now_ms;
    bool agrees = difference_ms <= FOLLOW_MS && difference_ms >= -GIVE_BACK_MS;
    if (agrees)
        clock->now_ms += MAX(difference_ms, before_ms / SLOWING - uptime / SLOWING);
    note_step(clock, agrees ? 0 : difference_ms);
    return clock->now_ms;
}

int64_t clock_now_ms(Clock *clock)
{
    if (clock->frozen)
        return clock->now_ms;
    /* In this order, a pause between the two readings makes the system clock look behind, which skips nothing. */
    int64_t system_ms = system_clock_ms();
    return clock_observe(clock, system_ms, uptime_ms());
}

/* The machine has not restarted since the run before, and its uptime has grown by just what the step says. */
static bool uptime_confirms_step(const Clock *clock)
{
    return clock->last_origin_ms && clock->step_ms > 0 &&
           llabs(clock->now_ms + clock->step_ms - (clock->last_origin_ms + clock->read_at_ms)) <= FOLLOW_MS;
}

int64_t clock_step_wait_ms(const Clock *clock)
{
    if (!clock->step_ms || clock->system_unset)
        return -1;
    if (uptime_confirms_step(clock))
        return 0;
    int64_t doubt_ms = llabs(clock->step_ms) > LARGE_STEP_MS ? LARGE_STEP_DOUBT_MS : DOUBT_MS;
    return MAX(0, clock->step_since_ms + doubt_ms - clock->read_at_ms);
}

/* A step forward that is large enough to undo an earlier step back is taken for just that, and skips no time. */
static int64_t ahead_after_step_ms(const Clock *clock)
{
    int64_t ahead = ahead_ms(clock), least_ms = ahead - clock->step_ms - GIVE_BACK_MS;
    if (clock->step_ms < 0)
        return ahead - clock->step_ms;
    if (uptime_confirms_step(clock))
        return ahead;
    for (size_t i = 0; i < clock->calendar.count; i++)
        if (clock->calendar.corrections[i].ahead_ms >= least_ms)
            ahead = MIN(ahead, clock->calendar.corrections[i].ahead_ms);
    return least_ms <= 0 ? 0 : ahead;
}

int64_t clock_step_skip_ms(const Clock *clock)
{
    return MAX(0, clock->step_ms + ahead_after_step_ms(clock) - ahead_ms(clock));
}

static void add_correction(Calendar *calendar, Correction correction)
{
    if (calendar->count == CALENDAR_MAX_CORRECTIONS)
        memmove(calendar->corrections, calendar->corrections + 1, --calendar->count * sizeof correction);
    calendar->corrections[calendar->count++] = correction;
}

void clock_adopt_step(Clock *clock)
{
    int64_t ahead = ahead_after_step_ms(clock), skip_ms = clock_step_skip_ms(clock);
    if (ahead != ahead_ms(clock))
        add_correction(&clock->calendar, (Correction){.at_ms = clock->now_ms, .ahead_ms = ahead});
    clock->now_ms += skip_ms;
    clock->step_ms = 0;
    clock->last_origin_ms = 0;
}

void clock_advance(Clock *clock, int64_t ms)
{
    ASSERT(ms >= 0);
    clock->offset_ms += ms;
    clock->now_ms += ms;
    clock->last_origin_ms += clock->last_origin_ms ? ms : 0;
}

int64_t clock_steady_ms(const Clock *clock)
{
    return (clock->frozen ? 0 : monotonic_ms()) + clock->offset_ms;
}

int64_t clock_utc_ms(const Clock *clock)
{
    return clock->now_ms - clock->offset_ms - ahead_ms(clock);
}
