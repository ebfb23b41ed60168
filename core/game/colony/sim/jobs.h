/* Who works where. */
#pragma once

#include "game/colony/sim/state.h"

enum { REVIEW_TICKS = 180 };

/* Gives each colonist the job that a player chose, or else the one where they are needed most and do best. Those whose
 * farm is under snow work elsewhere until spring. Anyone who is waiting looks again at the next tick. */
void jobs_share_out(Colony *colony);
/* Shares the jobs out again if the colony's needs have changed. It is due each REVIEW_TICKS, and safe at any tick. */
void jobs_review(Colony *colony);
/* For a colonist who cannot do their job just now: gives them a free seat that has work, until the next review.
 * Returns false if there is none, or a player chose their job. */
bool jobs_find_other_work(Colony *colony, Colonist *colonist);
/* Sets `review_due`. */
void jobs_plan_review(Colony *colony);
