#include "game/colony/sim/trips.h"

#include "game/colony/sim/agenda.h"
#include "game/colony/sim/jobs.h"
#include "game/colony/sim/needs.h"
#include "game/colony/sim/stock.h"
#include "game/colony/sim/ways.h"

/* How often someone who is waiting looks again. An input makes them look at once. */
enum { WAIT_TICKS = 45 };

/* The way from the door to a reachable tile, for this colonist. */
static int32_t trips_walk_ticks(const Colony *colony, const Colonist *colonist, int32_t tile)
{
    return (int32_t)(((int64_t)colony->ways.distance[tile] * colonist->nature.walk_time_percent + 999) / 1000);
}

/* The food that lasts longest goes first. */
static void eat(Colony *colony, Colonist *colonist)
{
    int32_t best = NONE, feeds_ticks = 0;
    for (int32_t i = 0; i < colony->rules.resource_count; i++) {
        if (colony->rules.resources[i].feeds_ticks > feeds_ticks && colony->resources[i].stock) {
            best = i;
            feeds_ticks = colony->rules.resources[i].feeds_ticks;
        }
    }
    if (best == NONE)
        return;
    colony->resources[best].stock--;
    colonist->hungry_at = colony->tick + 1 + (int64_t)feeds_ticks * colonist->nature.meal_percent / 100;
}

/* The camp's nodes take turns. */
static Waiting choose_node(Colony *colony, Colonist *colonist, Building *camp)
{
    int32_t count = colony->ways.near_counts[colonist->job];
    Waiting obstacle = NO_NODES;
    for (int32_t tried = 0; tried < count; tried++) {
        camp->next_node = camp->next_node + 1 < count ? camp->next_node + 1 : 0;
        int32_t slot = colony->ways.near_nodes[colonist->job][camp->next_node];
        const NodeKind *kind = &colony->rules.nodes[colony->nodes[slot].kind];
        if (!node_left(colony, &colony->nodes[slot]) || (colony->winter && kind->seasonal))
            continue;
        int32_t amount = MIN(kind->amount, stock_room(colony, kind->resource));
        if (amount > 0) {
            colonist->trip.node = slot;
            colonist->trip.brings = (Load){kind->resource, amount};
            return AT_WORK;
        }
        obstacle = MILL_FULL;
        colonist->needs = kind->resource;
    }
    return obstacle;
}

/* A guard's supplies are for fighting, so a watch in peacetime takes none. */
static inline bool takes_inputs(const Colony *colony, const BuildingKind *kind)
{
    return !is_guard_post(kind) || !colony->rules.jobs_follow_need || needs_guards(colony);
}

static Waiting choose_work(Colony *colony, Colonist *colonist)
{
    Building *workplace = &colony->buildings[colonist->job];
    const BuildingKind *kind = kind_of(colony, workplace);
    if (colony->ways.building_stands[colonist->job] == NONE || (colony->winter && kind->seasonal))
        return needs_obstacle(colony, colonist->job);
    for (const Load *input = kind->inputs; input < kind->inputs + MAX_INPUTS && input->amount; input++) {
        colonist->needs = input->resource;
        if (colony->resources[input->resource].stock < input->amount && takes_inputs(colony, kind))
            return NO_INPUT;
    }
    if (kind->gathers)
        return choose_node(colony, colonist, workplace);
    colonist->needs = kind->output.resource;
    if (kind->output.amount && kind->output.amount > stock_room(colony, kind->output.resource))
        return MILL_FULL;
    colonist->trip.brings = kind->output;
    return AT_WORK;
}

/* One who is held up looks for other work at once, and then on their first try after each review. This is a loop so
 * that choose_work, the hottest code of a catch-up, has one caller and is inlined. */
static Waiting find_work(Colony *colony, Colonist *colonist)
{
    for (bool may_look = !colonist->waiting || colony->tick % REVIEW_TICKS < WAIT_TICKS;; may_look = false) {
        Waiting waiting = colonist->job == NONE ? NO_JOB : choose_work(colony, colonist);
        if (!waiting || !may_look || !jobs_find_other_work(colony, colonist))
            return waiting;
    }
}

static int32_t stand_of(const Colony *colony, const Trip *trip)
{
    return trip->node == NONE ? colony->ways.building_stands[trip->workplace] : colony->ways.node_stands[trip->node];
}

static void set_out(Colony *colony, Colonist *colonist)
{
    const Building *workplace = &colony->buildings[colonist->job];
    const BuildingKind *kind = kind_of(colony, workplace);
    Trip *trip = &colonist->trip;
    for (int i = 0; i < MAX_INPUTS && kind->inputs[i].amount && takes_inputs(colony, kind); i++) {
        trip->took[i] = kind->inputs[i];
        colony->resources[trip->took[i].resource].stock -= trip->took[i].amount;
    }
    colony->resources[trip->brings.resource].incoming += trip->brings.amount;
    trip->for_order = colony->resources[trip->brings.resource].ordered;
    int64_t work_ticks = kind->work_ticks;
    if (workplace->kind == colonist->nature.skill)
        work_ticks = work_ticks * colonist->nature.skill_time_percent / 100;
    if (workplace->damaged)
        work_ticks = work_ticks * colony->rules.damaged_time_percent / 100;
    if (colonist_is_hungry(colonist))
        work_ticks = work_ticks * colony->rules.hungry_time_percent / 100;
    trip->workplace = colonist->job;
    trip->stand = stand_of(colony, trip);
    trip->work_ticks = (int32_t)MAX(work_ticks, 1);
    trip->out_ticks = trip->back_ticks = trips_walk_ticks(colony, colonist, trip->stand);
    if (trip->node != NONE)
        stock_spend_harvest(colony, &colony->nodes[trip->node], colony->tick + trip->out_ticks + trip->work_ticks);
}

static int64_t end_of(const Trip *trip)
{
    return trip->left_at + trip->out_ticks + trip->work_ticks + trip->back_ticks;
}

/* Returns false if they have given up on the colony. */
static bool visit(Colony *colony, Colonist *colonist)
{
    Load brought = colonist->trip.brings;
    colony->visits++;
    colonist->seen_at = colony->tick;
    colonist->hauls += brought.amount || colonist->trip.took[0].amount;
    if (brought.amount) {
        colony->resources[brought.resource].incoming -= brought.amount;
        colony->resources[brought.resource].made += brought.amount;
        stock_receive(colony, brought, colonist->trip.for_order);
        if (colony->resources[brought.resource].stock >= colony->resources[brought.resource].wanted)
            colony->calendar_due = colony->tick + 1;
    }
    if (colonist_is_hungry(colonist)) {
        eat(colony, colonist);
        if (colony->tick - colonist->hungry_at >=
            (int64_t)colony->rules.patience_ticks * colonist->patience_percent / 100)
            return false;
    }
    colonist->trip = (Trip){.left_at = colony->tick, .stand = colony->ways.door, .workplace = NONE, .node = NONE};
    colonist->waiting = find_work(colony, colonist);
    if (!colonist->waiting)
        set_out(colony, colonist);
    colonist->due = colonist->waiting ? colony->tick + WAIT_TICKS : end_of(&colonist->trip);
    return true;
}

void trips_run_due(Colony *colony)
{
    bool someone_left = false;
    for (uint64_t due = agenda_take(colony); due; due &= due - 1) {
        Colonist *colonist = &colony->colonists[__builtin_ctzll(due)];
        if (colonist->due > colony->tick || visit(colony, colonist)) {
            agenda_add(colony, colonist);
            continue;
        }
        someone_left = true;
        colony->departed++;
        colony_report(colony, (News){NEWS_LEFT, (int32_t)(colonist - colony->colonists), .person = colonist->id});
        *colonist = (Colonist){0};
    }
    if (!someone_left)
        return;
    jobs_share_out(colony);
    colony->calendar_due = colony->tick + 1; /* for whoever is waiting for the bed */
}

int32_t trips_tile(const Colony *colony, const Colonist *colonist)
{
    const Trip *trip = &colonist->trip;
    int64_t gone = colony->tick - trip->left_at, left = end_of(trip) - colony->tick,
            whole = colony->ways.distance[trip->stand];
    if (gone < trip->out_ticks)
        return ways_within(colony, trip->stand, whole * gone / trip->out_ticks);
    return left < trip->back_ticks && whole ? ways_within(colony, trip->stand, whole * left / MAX(trip->back_ticks, 1))
                                            : trip->stand;
}

static bool is_on_way(const Colony *colony, int32_t tile, int32_t stand)
{
    return stand != NONE && colony->ways.distance[stand] != UNREACHABLE &&
           ways_within(colony, stand, colony->ways.distance[tile]) == tile;
}

static void give_up_work(Colony *colony, Trip *trip)
{
    for (int i = 0; i < MAX_INPUTS; i++)
        stock_put_back(colony, trip->took[i]);
    colony->resources[trip->brings.resource].incoming -= trip->brings.amount;
    trip->brings = (Load){0};
}

static void replan(Colony *colony, Colonist *colonist, int32_t here)
{
    Trip *trip = &colonist->trip;
    int64_t worked = colony->tick - trip->left_at - trip->out_ticks;
    bool done = worked >= trip->work_ticks;
    int32_t stand = done ? trip->stand : NONE;
    if (!done && colony->buildings[trip->workplace].stands)
        stand = stand_of(colony, trip);
    bool can_go_on = !done && worked >= 0 ? stand != NONE : is_on_way(colony, here, stand);
    int32_t ticks = can_go_on ? trips_walk_ticks(colony, colonist, stand) : 0;
    if (can_go_on && stand == trip->stand && ticks == trip->back_ticks)
        return;
    if (can_go_on && !done) {
        trip->left_at = colony->tick - (worked >= 0 ? ticks + worked : trips_walk_ticks(colony, colonist, here));
        trip->out_ticks = trip->back_ticks = ticks;
        trip->stand = stand;
    } else {
        if (!done)
            give_up_work(colony, trip);
        *trip = (Trip){.left_at = colony->tick,
                       .back_ticks = trips_walk_ticks(colony, colonist, here),
                       .stand = here,
                       .workplace = NONE,
                       .node = NONE,
                       .brings = trip->brings,
                       .for_order = trip->for_order};
    }
    colonist->due = MAX(end_of(trip), colony->tick + 1);
}

void trips_replan(Colony *colony, const int32_t tiles[MAX_COLONISTS])
{
    EACH_COLONIST (Colonist, colonist, colony)
        if (!colonist->waiting)
            replan(colony, colonist, ways_nearest_reachable(colony, tiles[colonist - colony->colonists]));
}
