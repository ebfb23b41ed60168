/* The short cut that most of a catch-up takes.
 *
 * A colonist's next trip is nearly always their last one over again, so its times need no working out. That holds from
 * when they set out until they are hungry or due a refit, unless an input or the calendar comes between. Everything
 * here either does exactly what trips.c would, or changes nothing and returns false. A colony that has just been loaded
 * takes no short cut, so the tests that save and load at random hold the two to the same result. */
#pragma once

#include "game/colony/sim/depots.h"
#include "game/colony/sim/haulage.h"
#include "game/colony/sim/stock.h"

/* For someone who has just set out. Belts are left to the long way round. */
static inline void repeat_allow(const Colony *colony, Colonist *colonist)
{
    const Trip *trip = &colonist->trip;
    const Links *links = &colony->ways.links[trip->workplace];
    bool is_simple = !links->is_linked || (!links->belts_in && !links->belts_out && trip->from && trip->to);
    bool brings_goods = trip->node == NONE ? trip->brings.amount : !trip->took[0].amount;
    if (is_simple && brings_goods)
        colonist->steady_until = MIN(colonist->hungry_at, colony->rules.refit_ticks ? colonist->fit.until : INT64_MAX);
}

static inline void repeat_forbid(Colony *colony)
{
    for (Colonist *colonist = colony->colonists; colonist < colony->colonists + MAX_COLONISTS; colonist++)
        colonist->steady_until = 0;
}

static inline bool repeat_making(Colony *colony, const Trip *trip)
{
    if (trip->brings.amount > stock_room(colony, trip->brings.resource))
        return false;
    if (!trip->took[0].amount)
        return true;
    for (const Load *load = trip->took; load < trip->took + MAX_INPUTS; load++)
        if (colony->resources[load->resource].stock < load->amount)
            return false;
    for (const Load *load = trip->took; load < trip->took + MAX_INPUTS; load++)
        colony->resources[load->resource].stock -= load->amount;
    return true;
}

static inline bool repeat_gathering(Colony *colony, Colonist *colonist)
{
    Trip *trip = &colonist->trip;
    const Ways *ways = &colony->ways;
    Building *camp = &colony->buildings[trip->workplace];
    int32_t count = ways->near_counts[trip->workplace], turn = camp->next_node;
    for (int32_t tried = 0; tried < count; tried++) {
        turn = turn + 1 < count ? turn + 1 : 0;
        int32_t slot = ways->near_nodes[trip->workplace][turn];
        Node *node = &colony->nodes[slot];
        const NodeKind *kind = &colony->rules.nodes[node->kind];
        if ((!node->left && node->back_at > colony->tick) || (colony->winter & kind->seasonal))
            continue;
        if (kind->amount > stock_room(colony, kind->resource))
            return false;
        camp->next_node = (uint8_t)turn;
        trip->node = slot;
        trip->brings = (Load){kind->resource, kind->amount};
        trip->for_order = colony->resources[kind->resource].ordered;
        trip->stand = ways->node_stands[slot];
        trip->out_ticks = trip->back_ticks = haulage_walk_ticks(
            colonist, trip->to ? 10 * ways->near_walks[trip->workplace][turn] : ways->distance[trip->stand]);
        stock_spend_harvest(colony, node, colony->tick + trip->out_ticks + trip->work_ticks);
        return true;
    }
    return false;
}

/* For someone steady, who has handed in what they brought. */
static inline bool repeat_trip(Colony *colony, Colonist *colonist)
{
    Trip *trip = &colonist->trip;
    if (colonist->job != trip->workplace || (trip->to && depots_is_full(colony, trip->to)))
        return false;
    if (!(trip->node == NONE ? repeat_making(colony, trip) : repeat_gathering(colony, colonist)))
        return false;
    colony->resources[trip->brings.resource].incoming += trip->brings.amount;
    trip->left_at = colony->tick;
    colonist->due = colony->tick + trip->out_ticks + trip->work_ticks + trip->back_ticks;
    return true;
}
