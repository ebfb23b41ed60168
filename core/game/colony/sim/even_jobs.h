/* Jobs under rules without `jobs_follow_need`, which no config gives but stored journals hold. A journal is replayed,
 * and a sleeping colony caught up, under the rules of its time, so what this does must never change. */
#pragma once

#include "game/colony/sim/state.h"

/* Spreads the `workers` who have no pin evenly, food first. `taken` counts the pinned at each building. */
void even_jobs_share_out(Colony *colony, int32_t workers, int32_t taken[MAX_BUILDINGS]);
