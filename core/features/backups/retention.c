#include "features/backups/retention.h"

#include "base/clock.h"

static bool opens_period(int64_t *count, int64_t *last, int64_t period)
{
    bool opens = period != *last && *count > 0;
    *last = period;
    *count -= opens;
    return opens;
}

bool retention_keeps(Retention *left, int64_t made_ms)
{
    int64_t day = made_ms / DAY_MS;
    bool for_day = opens_period(&left->days, &left->last_day, day);
    /* Day 0 was a Thursday, and weeks start on Monday. */
    bool for_week = opens_period(&left->weeks, &left->last_week, (day + 3) / 7);
    return left->latest-- > 0 || for_day || for_week;
}
