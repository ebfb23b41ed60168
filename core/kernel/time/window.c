#include "kernel/time/window.h"

#include <ctype.h>
#include <strings.h>

#define WEEK_MS (7 * DAY_MS)

/* 1970 began on a Thursday. */
static const char *const DAYS[] = {"thursday", "friday", "saturday", "sunday", "monday", "tuesday", "wednesday"};

/* Gives the period, or 0 if `text` is not a time. */
static int64_t parse_moment(const char *text, int64_t *at_ms)
{
    size_t letters = 0, day = 0;
    while (isalpha((unsigned char)text[letters]))
        letters++;
    while (letters && day < COUNT_OF(DAYS) && (letters < 3 || strncasecmp(text, DAYS[day], letters) != 0))
        day++;
    text += letters + strspn(text + letters, " ");
    size_t digits = strspn(text, "0123456789");
    if (day == COUNT_OF(DAYS) || !digits || digits > 2 || text[digits] != ':')
        return 0;
    const char *minutes = text + digits + 1;
    int64_t minute = strtoll(minutes, NULL, 10), time_ms = strtoll(text, NULL, 10) * HOUR_MS + minute * MINUTE_MS;
    if (strspn(minutes, "0123456789") != 2 || minutes[2] || minute > 59 || time_ms > DAY_MS)
        return 0;
    *at_ms = (int64_t)day * DAY_MS + time_ms;
    return letters ? WEEK_MS : DAY_MS;
}

bool window_parse(const char *from, const char *to, Window *window)
{
    int64_t from_ms = 0, to_ms = 0, period_ms = parse_moment(from, &from_ms);
    if (!period_ms || parse_moment(to, &to_ms) != period_ms)
        return false;
    int64_t length_ms = (to_ms - from_ms + period_ms) % period_ms;
    *window = (Window){period_ms, from_ms, length_ms ? length_ms : period_ms};
    return true;
}

Span window_at(Window window, int64_t now_ms)
{
    int64_t into_ms = (now_ms - window.start_ms + window.period_ms) % window.period_ms;
    int64_t from_ms = now_ms - into_ms + (into_ms < window.length_ms ? 0 : window.period_ms);
    return (Span){from_ms, from_ms + window.length_ms};
}
