/* Where a player was when their connection ended, so that they can come back to it. Entering or leaving a room in any
 * other way forgets it. */
#pragma once

#include "features/world/grid.h"
#include "kernel/host.h"

extern const Table WHEREABOUTS;

typedef struct Whereabouts {
    const char *room; /* NULL if nothing is known */
    Point at;
    int64_t health, max_health, since_ms;
} Whereabouts;

/* All three are about `call->player`. */
Status whereabouts_load(Call *call, Whereabouts *whereabouts);
Status whereabouts_save(Call *call, Whereabouts whereabouts);
Status whereabouts_forget(Call *call);
