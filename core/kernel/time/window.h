/* A stretch of UTC time that comes round each day or each week. Pure. */
#pragma once

#include "base/game_clock.h"

typedef struct Window {
    int64_t period_ms;
    int64_t start_ms; /* of one occurrence */
    int64_t length_ms;
} Window;

typedef struct Span {
    int64_t from_ms, to_ms; /* `to_ms` is the first moment after it */
} Span;

/* Both are written as "18:00" for every day, or as "sat 00:00" for every week. If they are the same, each
 * occurrence ends as the next begins. */
bool window_parse(const char *from, const char *to, Window *window);
/* The occurrence that `now_ms` is in, or else the next. */
Span window_at(Window window, int64_t now_ms);
/* The same in game time, which a calendar's corrections put ahead of UTC. */
Span window_on_calendar(const Calendar *calendar, Window window, int64_t now_ms);

/* From 00:00 UTC, and from Monday's. */
#define EACH_DAY ((Window){.period_ms = DAY_MS, .length_ms = DAY_MS})
#define EACH_WEEK ((Window){.period_ms = 7 * DAY_MS, .start_ms = 4 * DAY_MS, .length_ms = 7 * DAY_MS})
