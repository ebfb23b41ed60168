/* What to ask for a golem. Pure. */
#pragma once

#include "base/value.h"

typedef struct Guide {
    int64_t sales; /* none: there is no guide */
    int64_t low, median, high;
    Value prices; /* oldest first */
} Guide;

/* `sales` are from browse_sales. Quartiles are by nearest rank, so each is a price that was paid. */
Guide guide_of(Arena *arena, Value sales, int64_t since_ms, int64_t least_accounts);
/* Three times the anchor, rounded up to 1, 2 or 5 and zeroes: the anchor is from a seventh to a third of it. */
int64_t guide_suggestion(int64_t anchor);
