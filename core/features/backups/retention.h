/* Which backups to keep. Pure. */
#pragma once

#include "features/backups/history.h"

typedef struct Retention {
    int64_t latest, days, weeks;
    int64_t last_day, last_week; /* 0 to begin with */
} Retention;

/* Ask of each full copy in turn, newest first. It keeps the latest ones, and the newest of each day and week that has
 * any, until those counts are used up. So a server that has been off for a year loses none by starting. */
bool retention_keeps(Retention *left, int64_t made_ms);

/* Marks the files of a history that have expired, now that the full copy named `proven` is known to be good. Nothing
 * after that one counts or expires. What stays is the copies that retention_keeps, and all that it takes to restore any
 * moment since the oldest of the latest ones, or of the last `days` days. With `is_logging`, the last segment stays,
 * since it may be open. */
void retention_mark(Retention *left, HistoryFiles files, const char *proven, bool is_logging);
