/* Depots: stores for the workplaces around them, which a carter empties into the Mill. Each is named by its building.
 */
#pragma once

#include "game/colony/sim/state.h"

/* After the map or the rules have changed: gives each depot a slot, and the Mill the goods of those that are gone. */
void depots_tidy(Colony *colony);

/* NULL unless the building is a depot. */
static inline const Depot *depots_of(const Colony *colony, int32_t building)
{
    return colony->ways.links[building].depot ? &colony->depots[colony->ways.links[building].depot - 1] : NULL;
}

/* Nobody sets out for it then. What is on its way is still let in. */
static inline bool depots_is_full(const Colony *colony, int32_t building)
{
    return depots_of(colony, building)->total >= kind_of(colony, &colony->buildings[building])->holds;
}

/* It holds something, or has lately, so it needs its carter. */
static inline bool depots_is_busy(const Colony *colony, const Depot *depot)
{
    enum { LATELY_TICKS = 900 };
    return depot->total || (depot->used_at && colony->tick - depot->used_at < LATELY_TICKS);
}

static inline void depots_drop(Colony *colony, int32_t building, Load load)
{
    Depot *depot = (Depot *)depots_of(colony, building);
    depot->held[load.resource] += load.amount;
    depot->total += load.amount;
    depot->used_at = colony->tick;
}

/* Takes out a cartload of what it has most of. */
Load depots_load_cart(Colony *colony, int32_t building);
