/* What libFuzzer is pointed at. FUZZ_TARGET names the target, which first writes its seeds into FUZZ_CORPUS. */
#pragma once

#include "session/session.h"

/* The shipped game under a frozen clock, with an admin who is in their colony and has a little of everything. The loop
 * never runs, so no timer fires and nothing leaves the process. */
typedef struct World {
    Arena arena;
    Setup setup;
    IdSeries ids;
    Host host;
    const char *player, *colony, *golem, *gear;
    Value brief;
} World;

typedef struct FuzzTarget {
    const char *name;
    /* Each runs in a transaction that is then undone, with the World in `call->data`. The first gives a list of seeds,
     * and the second has the input in `call->args`, as bytes that end in NUL. */
    Handler sow, run;
} FuzzTarget;

extern const FuzzTarget FUZZ_TARGETS[];
