/* What the golem system keeps in memory, for as long as the host runs. */
#pragma once

#include "kernel/host.h"

extern const System GOLEM_SYSTEM;

typedef struct GolemState {
    bool has_recovered;          /* from however the last run ended */
    int64_t undissolvable_by_ms; /* see golem_suspend_dissolving */
} GolemState;

static inline GolemState *golem_state(const Host *host)
{
    return host_state(host, &GOLEM_SYSTEM);
}
