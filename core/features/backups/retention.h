/* Which backups to keep. Pure. */
#pragma once

#include "base/memory.h"

typedef struct Retention {
    int64_t latest, days, weeks;
    int64_t last_day, last_week; /* 0 to begin with */
} Retention;

/* Ask of each backup in turn, newest first. It keeps the latest ones, and the newest of each day and week that has any,
 * until those counts are used up. So a server that has been off for a year loses none by starting. */
bool retention_keeps(Retention *left, int64_t made_ms);
