/* Trips that belts and depots shorten.
 *
 * A workplace's base is itself if a belt leaves it, or else the depot that serves it. A worker whose goods the base can
 * take ends the trip there, and starts the next from there unless it needs something from the Mill. Whatever goes
 * wrong, such as a full belt or a change of job, they carry their goods to the Mill on foot. So a belt or a depot can
 * save a walk, and can never stop work.
 *
 * A carter's round is two trips: out along the road and loading, and then back with the load. */
#pragma once

#include "game/colony/sim/ways.h"

/* For a distance in a Field. */
static inline int32_t haulage_walk_ticks(const Colonist *colonist, int64_t distance)
{
    return (int32_t)((distance * (colonist->nature.walk_time_percent + colonist->fit.walk_time_percent) + 999) / 1000);
}

/* For a linked workplace: turns the plain trip that has just been planned into one that uses its links. */
void haulage_shorten(Colony *colony, Colonist *colonist);
/* At the end of a trip to a base. */
void haulage_unload(Colony *colony, const Trip *trip);
/* Plans the way to the Mill from the base where their new trip starts, with a cartload if they came `by_cart`. */
void haulage_head_home(Colony *colony, Colonist *colonist, bool by_cart);
/* After the map has changed: whether it is a shortened trip that can go on as it was. If not, it is made a plain one.
 */
bool haulage_keeps_to(Colony *colony, Trip *trip);

/* The field that the way out, or the way back, leads down from the trip's stand. It may be written into `scratch`. */
Field haulage_field(const Colony *colony, const Trip *trip, bool outward, Survey *scratch);

/* Where its work is done, on the map as it is. */
static inline int32_t haulage_stand(const Colony *colony, const Trip *trip)
{
    return trip->node == NONE ? colony->ways.access[trip->workplace].stand
                              : ways_stand_beside(colony, ways_from_door(), area_of_node(&colony->nodes[trip->node]));
}

/* The one that a gatherer has just chosen at their workplace. */
static inline const NearNode *haulage_chosen_node(const Colony *colony, const Trip *trip)
{
    return &near_nodes(colony, trip->workplace)[colony->buildings[trip->workplace].next_node];
}
