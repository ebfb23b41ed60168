/* The game's one clock. It never runs backwards, and does not take the system clock on trust.
 *
 * Game time advances with the machine's uptime, which nobody can set. The system clock only advises it. While the two
 * agree, the game follows the system's small adjustments. A larger difference is a step, and the game ignores it until
 * it has lasted, because nothing that happened in a wrongly skipped year could be taken back. Time for which the server
 * was off is such a step too, unless the uptime confirms it.
 *
 * Adopting a step forward skips that much game time. Adopting one back cannot repeat any, so the game stays ahead of
 * UTC by that much and runs on at full speed. Its calendar records this, so that dates and resets follow UTC again. */
#pragma once

#include "base/clock.h"

/* A system clock that is earlier than 2025 has never been set, and is never believed. */
#define CLOCK_EARLIEST_MS (20089 * DAY_MS)

enum { CALENDAR_MAX_CORRECTIONS = 16 };

/* From the game time `at_ms` on, game time is `ahead_ms` later than UTC. */
typedef struct Correction {
    int64_t at_ms, ahead_ms;
} Correction;

/* Oldest first. Nearly every server's is empty. */
typedef struct Calendar {
    size_t count;
    Correction corrections[CALENDAR_MAX_CORRECTIONS];
} Calendar;

/* A zeroed Clock starts at the system's time. */
typedef struct Clock {
    int64_t now_ms;
    int64_t offset_ms; /* the sum of clock_advance */
    Calendar calendar;
    int64_t read_at_ms; /* uptime */
    bool frozen;        /* moved by clock_advance alone, for specs and previews */

    int64_t step_ms;       /* how far the system clock is ahead of the game's, or 0 while they agree */
    int64_t step_since_ms; /* the uptime from which that has held */
    bool system_unset;     /* it is before CLOCK_EARLIEST_MS */
    /* Until the first step after a start is settled: the game time at an uptime of 0, in the run before. */
    int64_t last_origin_ms;
    int64_t steps_ignored, last_ignored_ms; /* those that were taken back */
} Clock;

/* Milliseconds since 1970, UTC, plus what the calendar is ahead by. */
int64_t clock_now_ms(Clock *clock);
/* The rule behind clock_now_ms, with the machine's two clocks passed in. */
int64_t clock_observe(Clock *clock, int64_t system_ms, int64_t uptime);
/* How much longer the step must last before it is to be adopted: 0 if that is now, or -1 if there is none to adopt. */
int64_t clock_step_wait_ms(const Clock *clock);
/* The game time that adopting the step would skip. */
int64_t clock_step_skip_ms(const Clock *clock);
void clock_adopt_step(Clock *clock);

void clock_advance(Clock *clock, int64_t ms);
/* For rates and deadlines: moved by clock_advance, but not by the system clock being set. */
int64_t clock_steady_ms(const Clock *clock);
/* The best knowledge of the real UTC time at the last reading, for dealing with the world outside. */
int64_t clock_utc_ms(const Clock *clock);

/* How far that game time is ahead of UTC. */
int64_t calendar_ahead_ms(const Calendar *calendar, int64_t at_ms);
