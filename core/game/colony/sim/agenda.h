/* Who is due when: a timing wheel with a bit for each colonist, and a bit for each slot that has any. A colonist who is
 * due more than one turn of the wheel ahead just stays in their slot as it comes round. */
#pragma once

#include "game/colony/sim/state.h"

static inline void agenda_add(Colony *colony, int64_t colonist)
{
    uint64_t slot = (uint64_t)colony->colonists[colonist].due % WHEEL_TICKS;
    colony->wheel[slot] |= UINT64_C(1) << colonist;
    colony->wheel_busy[slot / 64] |= UINT64_C(1) << slot % 64;
}

/* Takes this tick's slot off the wheel. */
static inline uint64_t agenda_take(Colony *colony)
{
    uint64_t slot = (uint64_t)colony->tick % WHEEL_TICKS, colonists = colony->wheel[slot];
    colony->wheel[slot] = 0;
    colony->wheel_busy[slot / 64] &= ~(UINT64_C(1) << slot % 64);
    return colonists;
}

/* The next tick whose slot has anyone in it, or INT64_MAX. */
static inline int64_t agenda_next(const Colony *colony)
{
    for (uint64_t tick = (uint64_t)colony->tick + 1; tick <= (uint64_t)colony->tick + WHEEL_TICKS;
         tick += 64 - tick % 64) {
        uint64_t busy = colony->wheel_busy[tick % WHEEL_TICKS / 64] >> tick % 64;
        if (busy)
            return (int64_t)tick + __builtin_ctzll(busy);
    }
    return INT64_MAX;
}

static inline void agenda_rebuild(Colony *colony)
{
    memset(colony->wheel, 0, WHEEL_TICKS * sizeof *colony->wheel);
    memset(colony->wheel_busy, 0, sizeof colony->wheel_busy);
    EACH_COLONIST (Colonist, colonist, colony)
        agenda_add(colony, colonist - colony->colonists);
}
