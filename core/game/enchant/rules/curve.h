/* What it costs to reach a level, solved exactly as a Markov chain. Pure. */
#pragma once

#include "game/enchant/rules/odds.h"

enum { CLIMB_MAX_LEGS = 8 };

/* A scroll that is used whenever the item is below `until`, and no earlier leg is. */
typedef struct ClimbLeg {
    const Scroll *scroll;
    int until;
} ClimbLeg;

/* An item that is destroyed is replaced by a new one at +0. */
typedef struct Climb {
    Kind kind;
    int32_t multiplier;
    int from;
    ClimbLeg legs[CLIMB_MAX_LEGS];
    size_t leg_count;
} Climb;

/* Expected values. */
typedef struct ClimbCost {
    double scrolls, items_lost, by_leg[CLIMB_MAX_LEGS];
} ClimbCost;

/* The leg for an item that is at `level`, with its odds, or NULL if none can be used. */
const ClimbLeg *climb_odds(const Climb *climb, int level, Odds *odds);
/* `to` is above `from`, and at most LEVEL_LIMIT. Refuses with `unreachable`, naming the level in the way, unless every
 * climb gets there in the end. */
Status climb_cost(Arena *arena, const Climb *climb, int to, ClimbCost *cost);
/* For each share, the fewest scrolls within which that share of climbs have arrived. climb_cost has succeeded. */
void climb_percentiles(const Climb *climb, int to, const double *shares, double *scrolls, size_t count);
