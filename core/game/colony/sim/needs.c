#include "game/colony/sim/needs.h"

#include "game/colony/sim/depots.h"
#include "game/colony/sim/stock.h"

static bool food_lasts_a_winter(const Colony *colony)
{
    int64_t fed_ticks = 0;
    for (int32_t i = 0; i < colony->rules->resource_count; i++)
        fed_ticks += (int64_t)colony->resources[i].stock * colony->rules->resources[i].feeds_ticks;
    /* A quarter more, for hearty eaters and for what goblins take. */
    return fed_ticks >= (int64_t)colony->rules->winter_ticks * colony_population(colony) * 5 / 4;
}

static Urgency urgency_of_resource(const Colony *colony, int32_t resource, bool is_fed)
{
    const Resource *held = &colony->resources[resource];
    int64_t stock = held->stock, capacity = colony->capacity;
    if (stock_room(colony, resource) <= 0)
        return URGENCY_HELD_UP;
    bool is_nearly_full = stock * 16 >= capacity * 15;
    if (!is_fed && !is_nearly_full && colony->rules->resources[resource].feeds_ticks)
        return URGENCY_FOOD;
    if (stock * 4 < capacity || (held->wanted != INT32_MAX && stock < held->wanted))
        return URGENCY_SCARCE;
    return is_nearly_full ? URGENCY_SPARE : URGENCY_WANTED;
}

static bool is_held_up(const Colony *colony, const BuildingKind *kind)
{
    for (const Load *input = kind->inputs; input < kind->inputs + MAX_INPUTS && input->amount; input++)
        if (is_guard_post(kind) ? colony->resources[input->resource].stock < input->amount
                                : !stock_can_spare(colony, *input))
            return true;
    return kind->output.amount && kind->output.amount > stock_room(colony, kind->output.resource);
}

Needs needs_assess(const Colony *colony)
{
    Needs needs = {.is_known = true, .guards = needs_guards(colony)};
    bool is_fed = food_lasts_a_winter(colony);
    for (int32_t i = 0; i < colony->rules->resource_count; i++)
        needs.resources[i] = (uint8_t)urgency_of_resource(colony, i, is_fed);
    for (int32_t i = 0; i < colony->rules->building_kind_count; i++)
        if (colony->most_built[i] && is_held_up(colony, &colony->rules->buildings[i]))
            needs.held_up |= UINT64_C(1) << i;
    for (uint32_t belts = colony->ways.feeding_belts; belts; belts &= belts - 1) {
        const Belt *belt = &colony->belts[__builtin_ctz(belts)];
        needs.laden_belts |= (uint32_t)(belt->goods || belt->promised) << __builtin_ctz(belts);
    }
    EACH_DEPOT(const Depot, depot, colony)
    needs.busy_depots |= (uint32_t)depots_is_busy(colony, depot) << (depot - colony->depots);
    return needs;
}

bool needs_equal(const Needs *a, const Needs *b)
{
    return a->is_known == b->is_known && a->guards == b->guards && a->held_up == b->held_up &&
           a->laden_belts == b->laden_belts && a->busy_depots == b->busy_depots &&
           memcmp(a->resources, b->resources, sizeof a->resources) == 0;
}

Waiting needs_obstacle(const Colony *colony, int32_t building)
{
    const BuildingKind *kind = kind_of(colony, &colony->buildings[building]);
    if (colony->ways.access[building].stand == NONE)
        return NO_PATH;
    if (kind->gathers && !colony->ways.access[building].near_count)
        return NO_NODES;
    if (kind->carries && colony->ways.links[building].road_stand == NONE)
        return NO_ROAD;
    if (is_out_of_season(colony, kind))
        return colony->winter ? WINTER : SUMMER;
    return AT_WORK;
}

static bool is_worth_gathering(const Colony *colony, const NodeKind *node)
{
    return !(colony->winter && node->seasonal) && stock_room(colony, node->resource) > 0;
}

uint64_t needs_productive_kinds(const Colony *colony)
{
    int32_t nodes = 0;
    uint64_t kinds = 0;
    for (int32_t i = 0; i < colony->rules->node_kind_count; i++)
        nodes |= is_worth_gathering(colony, &colony->rules->nodes[i]) << i;
    for (int32_t i = 0; i < colony->rules->building_kind_count; i++) {
        const BuildingKind *kind = &colony->rules->buildings[i];
        if (colony->most_built[i] && (kind->output.amount || kind->gathers & nodes) &&
            !is_out_of_season(colony, kind) && !is_held_up(colony, kind))
            kinds |= UINT64_C(1) << i;
    }
    return kinds;
}

bool needs_can_work(const Colony *colony, int32_t building)
{
    if (needs_obstacle(colony, building) != AT_WORK)
        return false;
    for (int32_t i = 0; i < colony->ways.access[building].near_count; i++) {
        const Node *node = &colony->nodes[near_nodes(colony, building)[i].slot];
        if (node_left(colony, node) && is_worth_gathering(colony, &colony->rules->nodes[node->kind]))
            return true;
    }
    return !kind_of(colony, &colony->buildings[building])->gathers;
}

/* A bit for each resource that is coming to it on a belt. */
static uint32_t belted_inputs(const Colony *colony, const Needs *needs, int32_t building)
{
    uint32_t resources = 0;
    for (uint32_t belts = colony->ways.links[building].belts_in & needs->laden_belts; belts; belts &= belts - 1)
        resources |= UINT32_C(1) << colony->belts[__builtin_ctz(belts)].resource;
    return resources;
}

/* Work that turns one thing into another ranks behind fetching that thing while it is scarce, so a chain is always fed
 * from its start. Baking still comes before other work then, since it makes food go further. */
static Urgency urgency_of_work(const Needs *needs, const BuildingKind *kind, uint32_t belted)
{
    Urgency urgency = kind->output.amount ? needs->resources[kind->output.resource] : URGENCY_WANTED;
    if (urgency == URGENCY_FOOD && kind->inputs[0].amount)
        return URGENCY_SCARCE;
    for (const Load *input = kind->inputs; input < kind->inputs + MAX_INPUTS && input->amount; input++)
        if (needs->resources[input->resource] <= URGENCY_SCARCE && !(belted >> input->resource & 1))
            return belted ? MAX(urgency, URGENCY_SPARE) : URGENCY_SPARE;
    return urgency;
}

/* A node keeps a worker busy while it is being harvested and not while it grows back. A trip is taken to be half as
 * long again as its work. So a camp by one rock has one seat that is as urgent as stone, and not four. */
static void rank_gatherers(const Colony *colony, const Needs *needs, int32_t camp, uint8_t seats[URGENCIES])
{
    enum { WHOLE_WORKER = 1024 };
    const BuildingKind *kind = kind_of(colony, &colony->buildings[camp]);
    int32_t counts[MAX_NODE_KINDS] = {0};
    int64_t kept_busy[URGENCIES] = {0}, total = 0;
    for (int32_t i = 0; i < colony->ways.access[camp].near_count; i++)
        counts[colony->nodes[near_nodes(colony, camp)[i].slot].kind]++;
    for (int32_t i = 0; i < colony->rules->node_kind_count; i++) {
        const NodeKind *node = &colony->rules->nodes[i];
        int64_t harvest_ticks = (int64_t)node->harvests * MAX(kind->work_ticks, 1) * 3 / 2;
        if (counts[i] && !(colony->winter && node->seasonal))
            kept_busy[needs->resources[node->resource]] +=
                counts[i] * (1 + harvest_ticks * (WHOLE_WORKER - 1) / (harvest_ticks + node->respawn_ticks));
    }
    for (Urgency urgency = 0; urgency < URGENCY_CROWDED; urgency++) {
        total += kept_busy[urgency];
        seats[urgency] = (uint8_t)MIN((total + WHOLE_WORKER - 1) / WHOLE_WORKER, kind->workers);
    }
    for (Urgency urgency = URGENCY_CROWDED; urgency < URGENCIES; urgency++)
        seats[urgency] = total || urgency > URGENCY_CROWDED ? (uint8_t)kind->workers : 0;
}

void needs_rank_seats(const Colony *colony, const Needs *needs, int32_t building, uint8_t seats[URGENCIES])
{
    const BuildingKind *kind = kind_of(colony, &colony->buildings[building]);
    uint32_t belted = belted_inputs(colony, needs, building);
    Urgency urgency;
    if (needs_obstacle(colony, building) != AT_WORK) {
        urgency = URGENCY_BLOCKED;
    } else if (is_guard_post(kind) && !needs->guards) {
        urgency = URGENCY_WATCH;
    } else if (kind->carries) {
        urgency = needs->busy_depots >> (colony->ways.links[building].depot - 1) & 1 ? URGENCY_FOOD : URGENCY_HELD_UP;
    } else if (needs->held_up >> colony->buildings[building].kind & 1 && !belted) {
        urgency = URGENCY_HELD_UP;
    } else if (kind->gathers) {
        rank_gatherers(colony, needs, building, seats);
        return;
    } else {
        urgency = is_guard_post(kind) ? URGENCY_DEFENCE : urgency_of_work(needs, kind, belted);
    }
    for (Urgency each = 0; each < URGENCIES; each++)
        seats[each] = each < urgency ? 0 : (uint8_t)kind->workers;
}
