/* Who works where. */
#pragma once

#include "game/colony/sim/state.h"

/* Gives each colonist the job that a player chose, or else a free one. Free workers are spread evenly, food first, and
 * stay where they are if they can. Those whose farm is under snow work elsewhere until spring. Anyone who is waiting
 * looks again at the next tick. */
void jobs_share_out(Colony *colony);
/* Why nobody can work there, whatever the stock, or AT_WORK. */
Waiting jobs_obstacle(const Colony *colony, int32_t building);
