/* The machine's clocks, and durations. The game's own time is in game_clock.h. */
#pragma once

#include "base/arena.h"

#define SECOND_MS INT64_C(1000)
#define MINUTE_MS (60 * SECOND_MS)
#define HOUR_MS (60 * MINUTE_MS)
#define DAY_MS (24 * HOUR_MS)
#define DURATION_MAX_MS (3650 * DAY_MS)

/* What the machine believes the time to be, in milliseconds since 1970, UTC. It can be set to anything at any moment.
 */
int64_t system_clock_ms(void);
/* Since the machine started, counting any time for which it was suspended. */
int64_t uptime_ms(void);
/* Real time, for pacing the loop. */
int64_t monotonic_ms(void);
double monotonic_fine_ms(void);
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
/* For people: its size in the two largest units, as in "365d 4h", whatever its sign. */
const char *duration_round(Arena *arena, int64_t ms);
