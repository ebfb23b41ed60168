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

/* Gives the copy that the kept segments start from: the newest that is old enough, or else the oldest.
 *
 * Of the copies after it, those that follow a gap stay, since no segment leads past one. So does the last of each day,
 * so that there is always one to take its place a day later. */
static const HistoryFile *mark_copies(Retention *left, HistoryFiles files, const HistoryFile *proven)
{
    int64_t rewinds_to_ms = proven->made_ms - left->days * DAY_MS, day = -1;
    const HistoryFile *first = NULL;
    HistoryFile *oldest = NULL;
    EACH_FILE_NEWEST_FIRST(file, files)
    {
        if (file > proven || file->kind == FILE_SEGMENT)
            continue;
        bool kept = retention_keeps(left, file->made_ms), ends_day = file->made_ms / DAY_MS != day;
        day = file->made_ms / DAY_MS;
        if (!first && left->latest <= 0 && file->made_ms <= rewinds_to_ms)
            first = file;
        file->expired = !kept && (first ? first != file : !ends_day && file->kind != FILE_STARTING_COPY);
        oldest = file;
    }
    if (!first && oldest)
        oldest->expired = false;
    return first ? first : oldest;
}

void retention_mark(Retention *left, HistoryFiles files, const char *proven, bool is_logging)
{
    const HistoryFile *newest = history_files_find(files, proven), *next = NULL;
    const HistoryFile *first = newest ? mark_copies(left, files, newest) : NULL;
    if (!first)
        return;
    EACH_FILE_NEWEST_FIRST(file, files)
    {
        if (file->kind != FILE_SEGMENT)
            continue;
        /* A segment ends no later than where the next begins. */
        file->expired = file->batch < first->batch && (next ? next->batch <= first->batch : !is_logging);
        next = file;
    }
}
