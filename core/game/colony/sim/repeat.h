/* The short cut that most of a catch-up takes.
 *
 * A colonist's next trip is nearly always their last one over again, so its times need no working out. That holds
 * until they go hungry or their Fit changes, unless an input or the calendar comes between. Everything
 * here either does exactly what trips.c would, or changes nothing and returns false. A colony that has just been loaded
 * takes no short cut, so the tests that save and load at random hold the two to the same result. */
#pragma once

#include "game/colony/sim/belts.h"
#include "game/colony/sim/depots.h"
#include "game/colony/sim/haulage.h"
#include "game/colony/sim/stock.h"

/* They are next looked at more closely when they are due a meal or a refit. */
static inline void repeat_renew(const Colony *colony, Colonist *colonist)
{
    int64_t until = MIN(colonist->hungry_at, colony->rules->refit_ticks ? colonist->fit.until : INT64_MAX);
    colonist->steady_until = colonist_is_hungry(colonist) ? 0 : until;
}

/* For someone who has just set out. A linked workplace's trip must be from its base and back to it. */
static inline void repeat_allow(const Colony *colony, Colonist *colonist)
{
    const Trip *trip = &colonist->trip;
    bool is_round = !colony->ways.links[trip->workplace].is_linked || (trip->from && trip->to);
    if (is_round && (trip->node == NONE ? trip->brings.amount : !trip->took[0].amount))
        repeat_renew(colony, colonist);
}

static inline void repeat_forbid(Colony *colony)
{
    EACH_COLONIST (Colonist, colonist, colony)
        colonist->steady_until = 0;
}

/* Whether the load has somewhere to go. If that is a belt, the trip is given it. */
static inline bool repeat_has_outlet(Colony *colony, Trip *trip, Load load)
{
    if (load.amount > stock_room(colony, load.resource))
        return false;
    if (!trip->belt)
        return !trip->to || !depots_is_full(colony, trip->to);
    int32_t belt = belts_find_room(colony, colony->ways.links[trip->workplace].belts_out, load);
    trip->belt = belt == NONE ? trip->belt : (uint8_t)(belt + 1);
    return belt != NONE;
}

static inline bool repeat_making_at_base(Colony *colony, Trip *trip)
{
    int32_t belts[MAX_INPUTS], count = 0;
    for (; count < MAX_INPUTS && trip->took[count].amount; count++) {
        belts[count] = belts_find_supply(colony, colony->ways.links[trip->workplace].belts_in, trip->took[count]);
        if (belts[count] == NONE)
            return false;
    }
    if (!repeat_has_outlet(colony, trip, trip->brings))
        return false;
    for (int32_t i = 0; i < count; i++)
        belts_take(&colony->belts[belts[i]], trip->took[i].amount);
    return true;
}

static inline bool repeat_making(Colony *colony, Trip *trip)
{
    if (trip->to)
        return repeat_making_at_base(colony, trip);
    if (trip->brings.amount > stock_room(colony, trip->brings.resource))
        return false;
    if (!trip->took[0].amount)
        return true;
    for (const Load *load = trip->took; load < trip->took + MAX_INPUTS; load++)
        if (load->amount && !stock_can_spare(colony, *load))
            return false;
    for (const Load *load = trip->took; load < trip->took + MAX_INPUTS; load++)
        colony->resources[load->resource].stock -= load->amount;
    return true;
}

static inline bool repeat_gathering(Colony *colony, Colonist *colonist)
{
    Trip *trip = &colonist->trip;
    const NearNode *near = near_nodes(colony, trip->workplace);
    Building *camp = &colony->buildings[trip->workplace];
    int32_t count = colony->ways.access[trip->workplace].near_count, turn = camp->next_node;
    for (int32_t tried = 0; tried < count; tried++) {
        turn = turn + 1 < count ? turn + 1 : 0;
        int32_t slot = near[turn].slot;
        Node *node = &colony->nodes[slot];
        const NodeKind *kind = &colony->rules->nodes[node->kind];
        if ((!node->left && node_back_at(node) > colony->tick) || (colony->winter & kind->seasonal))
            continue;
        if (!repeat_has_outlet(colony, trip, (Load){kind->resource, kind->amount}))
            return false;
        camp->next_node = (uint8_t)turn;
        trip->node = slot;
        trip->brings = (Load){kind->resource, kind->amount};
        trip->for_order = colony->resources[kind->resource].ordered;
        trip->stand = near[turn].stand;
        trip->out_ticks = trip->back_ticks =
            haulage_walk_ticks(colonist, trip->to ? 10 * near[turn].walk : near[turn].distance);
        stock_spend_harvest(colony, node, colony->tick + trip->out_ticks + trip->work_ticks);
        return true;
    }
    return false;
}

/* For someone steady, who has handed in what they brought. */
static inline bool repeat_trip(Colony *colony, Colonist *colonist)
{
    Trip *trip = &colonist->trip;
    if (colonist->job != trip->workplace)
        return false;
    if (!(trip->node == NONE ? repeat_making(colony, trip) : repeat_gathering(colony, colonist)))
        return false;
    colony->resources[trip->brings.resource].incoming += trip->brings.amount;
    if (trip->belt)
        colony->belts[trip->belt - 1].promised += trip->brings.amount;
    trip->left_at = colony->tick;
    colonist->due = colony->tick + trip->out_ticks + trip->work_ticks + trip->back_ticks;
    return true;
}
