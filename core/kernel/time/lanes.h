/* Which timer is next. Timers wait in lanes, one for each handler and mod, so a lane that cannot run is passed over
 * without touching its rows. This is only a guide, in memory: a lane's first timer may be later than it says, but
 * never earlier. */
#pragma once

#include "kernel/host.h"

typedef struct Lane {
    const char *name; /* "handler/mod" */
    const char *handler, *mod;
    int64_t next_ms;
    bool held;
    Arena arena;
} Lane;

/* `lanes` maps names to Lanes. */
void lanes_note(Map *lanes, const char *name, int64_t due_ms);
void lanes_remove(Map *lanes, Lane *lane);
void lanes_free(Map *lanes);

/* The lane to look at, if one is due. `next_ms` is its time, or else when to ask again. */
Lane *lanes_pick(const Map *lanes, Host *host, int64_t *next_ms);
/* Whose share of time its timers use: NULL for the core's. */
const Mod *lane_payer(const Lane *lane, const Version *version);
