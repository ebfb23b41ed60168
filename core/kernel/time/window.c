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

/* A step of whole days is never exact. One that falls just short counts as whole: otherwise the next day would open
 * just before the game's midnight, and `from_ms / DAY_MS` would give it the number of the day before. */
static Window shifted(Window window, int64_t ahead_ms)
{
    int64_t short_by_ms = DAY_MS - ahead_ms % DAY_MS;
    if (short_by_ms <= MINUTE_MS)
        ahead_ms += short_by_ms;
    window.start_ms = (window.start_ms + ahead_ms) % window.period_ms;
    return window;
}

/* A correction must neither cut short the occurrence that is open nor bring the next one early, or whatever comes once
 * a day would be paid twice. So that occurrence keeps its start, which names it, and the corrected times take over from
 * the first opening that is no earlier than the one that was due. Where occurrences follow one another without a gap,
 * the open one lasts until then. This looks at the first `count` corrections alone. */
static Span occurrence(const Correction *corrections, size_t count, Window window, int64_t now_ms)
{
    while (count && corrections[count - 1].at_ms > now_ms)
        count--;
    if (!count)
        return window_at(window, now_ms);
    Correction latest = corrections[count - 1];
    Span before = occurrence(corrections, count - 1, window, latest.at_ms);
    bool was_open = before.from_ms <= latest.at_ms;
    /* An opening that is a moment early is the one that was due. */
    int64_t earliest_ms = before.from_ms + (was_open ? window.period_ms : 0) - MINUTE_MS;
    Window corrected = shifted(window, latest.ahead_ms), openings = corrected;
    openings.length_ms = 1;
    int64_t first_ms = window_at(openings, earliest_ms).from_ms;
    if (was_open && now_ms < first_ms && window.length_ms == window.period_ms)
        return (Span){before.from_ms, first_ms};
    if (was_open && now_ms < MIN(first_ms, before.to_ms))
        return before;
    return window_at(corrected, MAX(now_ms, first_ms));
}

Span window_on_calendar(const Calendar *calendar, Window window, int64_t now_ms)
{
    return occurrence(calendar->corrections, calendar->count, window, now_ms);
}
