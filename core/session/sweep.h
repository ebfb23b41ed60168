/* Goes through a table that may be too large for one transaction, a slice at a time. A timer holds the place, so a
 * sweep outlasts a restart. */
#pragma once

#include "kernel/host.h"

typedef struct Sweep {
    const char *timer; /* whose handler calls sweep_resume */
    const Table *table;
    /* The sweep's key is a prefix: it takes only the rows below "KEY/". */
    bool below_key;
    /* `call->args` is the sweep's data. It may change or delete the row. */
    Status (*visit)(Call *call, const char *key, Value row);
    /* For rows in order of time: each is visited just before it reaches this age, and the sweep never ends. */
    int64_t at_age_ms;
    int64_t (*time_of)(Value row);
} Sweep;

/* Does the first slice at once. `data` is a map, and the sweep replaces any other with the same timer and key. */
Status sweep_start(Call *call, const Sweep *sweep, const char *key, Value data);
/* For an `adopt` hook: starts it unless this store ever has. */
Status sweep_start_once(Call *call, const Sweep *sweep);
Status sweep_resume(Call *call, const Sweep *sweep);
