#include "game/colony/sim/links.h"

#include "game/colony/sim/ways.h"

/* With at most that many tiles from the one to the other, across or down. */
static bool is_in_range(const Building *a, const Building *b, int32_t range)
{
    return a->x - b->x - b->width < range && b->x - a->x - a->width < range && a->y - b->y - b->height < range &&
           b->y - a->y - a->height < range;
}

static bool is_workplace(const Colony *colony, const Building *building)
{
    const BuildingKind *kind = kind_of(colony, building);
    return (kind->output.amount || kind->gathers) && !kind->carries &&
           colony->ways.access[building - colony->buildings].stand != NONE;
}

static void link_belts(Colony *colony)
{
    Links *links = colony->ways.links;
    colony->ways.draining_belts = colony->ways.feeding_belts = 0;
    EACH_BELT(Belt, belt, colony)
    {
        uint32_t bit = UINT32_C(1) << (belt - colony->belts);
        belt->drains = !belt->to || links[belt->to].depot;
        *(belt->drains ? &colony->ways.draining_belts : &colony->ways.feeding_belts) |= bit;
        links[belt->to].belts_in |= bit;
        if (!is_workplace(colony, &colony->buildings[belt->from]))
            continue;
        links[belt->from].belts_out |= bit;
        links[belt->from].base = belt->from;
    }
}

static void find_roads(Colony *colony)
{
    Survey survey;
    Field roads = {NULL};
    EACH_DEPOT(const Depot, depot, colony)
    {
        Links *links = &colony->ways.links[depot->building];
        roads = roads.survey ? roads : ways_measure(colony, BY_CART, colony->ways.door, NULL, &survey);
        links->depot = (uint8_t)(depot - colony->depots + 1);
        links->road_stand = ways_stand_beside(colony, roads, area_of(&colony->buildings[depot->building]));
        links->base_distance =
            links->road_stand == NONE ? 0 : (uint16_t)MIN(ways_distance(colony, roads, links->road_stand), UINT16_MAX);
    }
}

static void add_goals(const Colony *colony, Goals *goals, int32_t workplace)
{
    survey_add_goal(goals, colony->ways.access[workplace].stand);
    for (int32_t i = 0; i < colony->ways.access[workplace].near_count; i++)
        survey_add_goal(goals, near_nodes(colony, workplace)[i].stand);
}

/* `field` is from the base. */
static void set_base(Colony *colony, int32_t workplace, int32_t base, Field field)
{
    Ways *ways = &colony->ways;
    ways->links[workplace].base = (uint8_t)base;
    ways->links[workplace].base_distance =
        (uint16_t)MIN(ways_distance(colony, field, ways->access[workplace].stand), UINT16_MAX);
    NearNode *near = near_nodes(colony, workplace);
    for (int32_t i = 0; i < ways->access[workplace].near_count; i++)
        near[i].walk = (uint8_t)MIN((ways_distance(colony, field, near[i].stand) + 9) / 10, UINT8_MAX);
}

/* A workplace with no belt out of it uses the nearest depot in range, if that is a shorter walk than the Mill. */
static void serve(Colony *colony, int32_t depot)
{
    const Ways *ways = &colony->ways;
    const Building *building = &colony->buildings[depot];
    Goals goals = {0};
    Survey survey;
    int32_t served[MAX_BUILDINGS], count = 0;
    EACH_BUILDING (const Building, other, colony) {
        int32_t slot = (int32_t)(other - colony->buildings);
        if (is_workplace(colony, other) && !ways->links[slot].belts_out &&
            is_in_range(building, other, kind_of(colony, building)->range))
            add_goals(colony, &goals, served[count++] = slot);
    }
    Field field = ways_measure(colony, ON_FOOT, ways->access[depot].stand, &goals, &survey);
    for (int32_t i = 0; i < count; i++) {
        const Links *links = &ways->links[served[i]];
        int32_t stand = ways->access[served[i]].stand;
        if (ways_distance(colony, field, stand) <
            (links->base ? links->base_distance : ways->access[served[i]].distance))
            set_base(colony, served[i], depot, field);
    }
}

static void measure_own_nodes(Colony *colony, int32_t workplace)
{
    Goals goals = {0};
    Survey survey;
    add_goals(colony, &goals, workplace);
    set_base(colony, workplace, workplace,
             ways_measure(colony, ON_FOOT, colony->ways.access[workplace].stand, &goals, &survey));
}

/* Boosts do not add up: the best counts. */
static void spread_boost(Colony *colony, const Building *hall)
{
    const BuildingKind *kind = kind_of(colony, hall);
    EACH_BUILDING (const Building, other, colony) {
        uint8_t *boost = &colony->ways.links[other - colony->buildings].boost;
        if (is_workplace(colony, other) && is_in_range(hall, other, kind->range))
            *boost = (uint8_t)MAX(*boost, MIN(kind->boost, UINT8_MAX));
    }
}

static void count_incoming(Colony *colony)
{
    for (int32_t i = 0; i < MAX_RESOURCES; i++)
        colony->resources[i].incoming = 0;
    for (Belt *belt = colony->belts; belt < colony->belts + MAX_BELTS; belt++) {
        belt->promised = 0;
        colony->resources[belt->resource].incoming += belt->drains ? __builtin_popcountll(belt->goods) : 0;
    }
    EACH_DEPOT(Depot, depot, colony)
    {
        depot->total = 0;
        for (int32_t i = 0; i < MAX_RESOURCES; i++) {
            depot->total += depot->held[i];
            colony->resources[i].incoming += depot->held[i];
        }
    }
    EACH_COLONIST (const Colonist, colonist, colony) {
        const Trip *trip = &colonist->trip;
        colony->resources[trip->brings.resource].incoming += trip->brings.amount;
        if (trip->belt)
            colony->belts[trip->belt - 1].promised += trip->brings.amount;
    }
}

void links_rebuild(Colony *colony)
{
    Links *links = colony->ways.links;
    for (int32_t slot = 0; slot < colony->building_slots; slot++)
        links[slot] = (Links){.road_stand = NONE};
    find_roads(colony);
    link_belts(colony);
    EACH_DEPOT(const Depot, depot, colony)
    if (links[depot->building].road_stand != NONE)
        serve(colony, depot->building);
    EACH_BUILDING (const Building, building, colony) {
        int32_t slot = (int32_t)(building - colony->buildings);
        if (links[slot].belts_out && colony->ways.access[slot].near_count)
            measure_own_nodes(colony, slot);
        if (kind_of(colony, building)->boost)
            spread_boost(colony, building);
        links[slot].is_linked = links[slot].base || links[slot].belts_in || kind_of(colony, building)->carries;
    }
    count_incoming(colony);
}
