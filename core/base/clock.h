/* The game's one clock: it can be moved forward, and never runs backwards. */
#pragma once

#include "base/arena.h"

#define SECOND_MS INT64_C(1000)
#define MINUTE_MS (60 * SECOND_MS)
#define HOUR_MS (60 * MINUTE_MS)
#define DAY_MS (24 * HOUR_MS)
#define DURATION_MAX_MS (3650 * DAY_MS)

/* A zeroed Clock follows the system's. `offset_ms` and `now_ms` are what must survive a restart. */
typedef struct Clock {
    int64_t offset_ms;
    int64_t now_ms;
    int64_t read_at_ms; /* monotonic */
    bool frozen;        /* moved by clock_advance alone, for tests */
} Clock;

/* Milliseconds since 1970, UTC. */
int64_t clock_now_ms(Clock *clock);
/* The rule behind clock_now_ms, with the system's two clocks passed in. When the system clock is set back,
 * game time runs at half speed until it is caught up: no hour happens twice, and the world does not freeze. */
int64_t clock_observe(Clock *clock, int64_t wall_ms, int64_t monotonic_ms);
void clock_advance(Clock *clock, int64_t ms);
/* For rates and deadlines: moved by clock_advance, but not by the system clock being set. */
int64_t clock_steady_ms(const Clock *clock);
/* Real time, for pacing the loop. */
int64_t monotonic_ms(void);
/* The work that this thread has done, which a busy machine does not add to. */
double processor_ms(void);

/* Times many short stretches of one thread's work. Reading processor_ms is a system call, so it does that about once a
 * millisecond, and a result may be that much too high. A zeroed one is ready. */
typedef struct Stopwatch {
    double started_ms, synced_ms, processor_at_sync_ms;
} Stopwatch;

void stopwatch_start(Stopwatch *watch);
double stopwatch_read_ms(const Stopwatch *watch);

/* Reads "1d12h", "90s" or "250ms". Returns -1 for anything else. */
int64_t duration_parse_ms(const char *text);
const char *duration_format(Arena *arena, int64_t ms);
