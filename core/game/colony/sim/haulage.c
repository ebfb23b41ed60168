#include "game/colony/sim/haulage.h"

#include "game/colony/sim/belts.h"
#include "game/colony/sim/depots.h"

/* Takes from the belts what they have of the trip's inputs, in place of the Mill's. Says whether that was all. */
static bool take_from_belts(Colony *colony, const Trip *trip, uint32_t belts)
{
    bool has_all = true;
    for (const Load *load = trip->took; load < trip->took + MAX_INPUTS && load->amount; load++) {
        int32_t belt = belts_find_supply(colony, belts, *load);
        has_all &= belt != NONE;
        if (belt == NONE)
            continue;
        belts_take(&colony->belts[belt], load->amount);
        colony->resources[load->resource].stock += load->amount;
    }
    return has_all;
}

void haulage_shorten(Colony *colony, Colonist *colonist)
{
    Trip *trip = &colonist->trip;
    const Links *links = &colony->ways.links[trip->workplace];
    if (links->depot) {
        trip->by_cart = true;
        trip->to = (uint8_t)trip->workplace;
        trip->stand = links->road_stand;
        trip->out_ticks = haulage_walk_ticks(colonist, links->base_distance);
        trip->back_ticks = 0;
        return;
    }
    bool needs_no_mill = take_from_belts(colony, trip, links->belts_in);
    int32_t belt = belts_find_room(colony, links->belts_out, trip->brings);
    if (belt != NONE) {
        trip->belt = (uint8_t)(belt + 1);
        colony->belts[belt].promised += trip->brings.amount;
    }
    if (belt != NONE || (links->base && !links->belts_out && needs_no_mill && !depots_is_full(colony, links->base)))
        trip->to = links->base;
    int32_t ticks = haulage_walk_ticks(colonist, trip->node == NONE ? links->base_distance
                                                                    : 10 * haulage_chosen_node(colony, trip)->walk);
    trip->out_ticks = trip->from ? ticks : trip->out_ticks;
    trip->back_ticks = trip->to ? ticks : trip->back_ticks;
}

void haulage_unload(Colony *colony, const Trip *trip)
{
    if (trip->belt)
        belts_put(colony, &colony->belts[trip->belt - 1], trip->brings.amount);
    else
        depots_drop(colony, trip->to, trip->brings);
}

void haulage_head_home(Colony *colony, Colonist *colonist, bool by_cart)
{
    Trip *trip = &colonist->trip;
    int32_t base = trip->from;
    const Links *links = &colony->ways.links[base];
    *trip = (Trip){.left_at = colony->tick, .stand = colony->ways.access[base].stand, .workplace = NONE, .node = NONE};
    if (by_cart) {
        trip->by_cart = trip->from_depot = true;
        trip->workplace = base;
        trip->stand = links->road_stand;
        trip->brings = depots_load_cart(colony, base);
        colony->carted += trip->brings.amount;
    }
    int32_t distance = by_cart ? links->base_distance : colony->ways.access[base].distance;
    trip->back_ticks = MAX(haulage_walk_ticks(colonist, distance), 1);
}

static bool still_holds(const Colony *colony, const Trip *trip)
{
    const Links *links = &colony->ways.links[trip->workplace];
    if (trip->by_cart)
        return links->road_stand == trip->stand && (!trip->to || trip->to == trip->workplace);
    bool has_outlet = trip->belt ? links->belts_out >> (trip->belt - 1) & 1 : !trip->to || !links->belts_out;
    bool has_base = (!trip->from || trip->from == links->base) && (!trip->to || trip->to == links->base);
    return has_base && has_outlet && haulage_stand(colony, trip) == trip->stand;
}

bool haulage_keeps_to(Colony *colony, Trip *trip)
{
    if (!trip->from && !trip->to && !trip->by_cart)
        return false;
    if (still_holds(colony, trip))
        return true;
    if (trip->belt)
        colony->belts[trip->belt - 1].promised -= trip->brings.amount;
    trip->from = trip->to = trip->belt = 0;
    trip->by_cart = false;
    return false;
}

Field haulage_field(const Colony *colony, const Trip *trip, bool outward, Survey *scratch)
{
    int32_t base = outward ? trip->from : trip->to;
    if (!base && !trip->by_cart)
        return ways_from_door();
    Goals goals = {0};
    survey_add_goal(&goals, trip->stand);
    int32_t origin = !base ? colony->ways.door : trip->by_cart ? trip->stand : colony->ways.access[base].stand;
    return ways_measure(colony, trip->by_cart ? BY_CART : ON_FOOT, origin, &goals, scratch);
}
