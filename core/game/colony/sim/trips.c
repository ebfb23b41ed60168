#include "game/colony/sim/trips.h"

#include "game/colony/sim/agenda.h"
#include "game/colony/sim/belts.h"
#include "game/colony/sim/depots.h"
#include "game/colony/sim/fit.h"
#include "game/colony/sim/haulage.h"
#include "game/colony/sim/jobs.h"
#include "game/colony/sim/needs.h"
#include "game/colony/sim/repeat.h"
#include "game/colony/sim/stock.h"
#include "game/colony/sim/ways.h"

/* How often someone who is waiting looks again. An input makes them look at once. */
enum { WAIT_TICKS = 45 };

/* The way from the door to a reachable tile, for this colonist. */
static int32_t trips_walk_ticks(const Colony *colony, const Colonist *colonist, int32_t tile)
{
    return haulage_walk_ticks(colonist, ways_distance(colony, ways_from_door(), tile));
}

static void eat(Colony *colony, Colonist *colonist)
{
    for (const uint8_t *food = colony->foods; food < colony->foods + colony->food_count; food++) {
        if (!colony->resources[*food].stock)
            continue;
        int64_t meal_percent = colonist->nature.meal_percent + colonist->fit.meal_percent;
        colony->resources[*food].stock--;
        colonist->hungry_at = colony->tick + 1 + colony->rules->resources[*food].feeds_ticks * meal_percent / 100;
        return;
    }
}

static bool fits_on_a_belt(Colony *colony, int32_t workplace, Load load)
{
    uint32_t belts = colony->ways.links[workplace].belts_out;
    return belts && belts_find_room(colony, belts, load) != NONE;
}

static bool waits_on_a_belt(Colony *colony, int32_t workplace, Load load)
{
    uint32_t belts = colony->ways.links[workplace].belts_in;
    return belts && belts_find_supply(colony, belts, load) != NONE;
}

/* The camp's nodes take turns. */
static Waiting choose_node(Colony *colony, Colonist *colonist, Building *camp)
{
    int32_t count = colony->ways.access[colonist->job].near_count;
    Waiting obstacle = NO_NODES;
    for (int32_t tried = 0; tried < count; tried++) {
        camp->next_node = camp->next_node + 1 < count ? camp->next_node + 1 : 0;
        int32_t slot = near_nodes(colony, colonist->job)[camp->next_node].slot;
        const NodeKind *kind = &colony->rules->nodes[colony->nodes[slot].kind];
        if (!node_left(colony, &colony->nodes[slot]) || (colony->winter && kind->seasonal))
            continue;
        int32_t amount = MIN(kind->amount, stock_room(colony, kind->resource));
        if (amount < kind->amount && fits_on_a_belt(colony, colonist->job, (Load){kind->resource, kind->amount}))
            amount = kind->amount;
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
    return !is_guard_post(kind) || !colony->rules->jobs_follow_need || needs_guards(colony);
}

static Waiting choose_work(Colony *colony, Colonist *colonist)
{
    Building *workplace = &colony->buildings[colonist->job];
    const BuildingKind *kind = kind_of(colony, workplace);
    if (colony->ways.access[colonist->job].stand == NONE || is_out_of_season(colony, kind))
        return needs_obstacle(colony, colonist->job);
    if (kind->carries && colony->ways.links[colonist->job].road_stand == NONE)
        return NO_ROAD;
    if (kind->carries)
        return depots_is_busy(colony, depots_of(colony, colonist->job)) ? AT_WORK : NO_LOAD;
    for (const Load *input = kind->inputs; input < kind->inputs + MAX_INPUTS && input->amount; input++) {
        colonist->needs = input->resource;
        bool is_at_hand = is_guard_post(kind) ? colony->resources[input->resource].stock >= input->amount
                                              : !colonist->trip.from && stock_can_spare(colony, *input);
        if (!is_at_hand && takes_inputs(colony, kind) && !waits_on_a_belt(colony, colonist->job, *input))
            return NO_INPUT;
    }
    if (kind->gathers)
        return choose_node(colony, colonist, workplace);
    colonist->needs = kind->output.resource;
    if (kind->output.amount && kind->output.amount > stock_room(colony, kind->output.resource) &&
        !fits_on_a_belt(colony, colonist->job, kind->output))
        return MILL_FULL;
    colonist->trip.brings = kind->output;
    return AT_WORK;
}

/* One who is held up at the door looks for other work at once, and then on their first try after each review. This is a
 * loop so that choose_work, the hottest code of a catch-up, has one caller and is inlined. */
static Waiting find_work(Colony *colony, Colonist *colonist)
{
    for (bool may_look = !colonist->waiting || colony->tick % REVIEW_TICKS < WAIT_TICKS;; may_look = false) {
        Waiting waiting = colonist->job == NONE ? NO_JOB : choose_work(colony, colonist);
        if (!waiting || !may_look || colonist->trip.from || !jobs_find_other_work(colony, colonist))
            return waiting;
    }
}

static void set_out(Colony *colony, Colonist *colonist)
{
    const Building *workplace = &colony->buildings[colonist->job];
    const BuildingKind *kind = kind_of(colony, workplace);
    const Links *links = &colony->ways.links[colonist->job];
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
        work_ticks = work_ticks * colony->rules->damaged_time_percent / 100;
    if (colonist_is_hungry(colonist))
        work_ticks = work_ticks * colony->rules->hungry_time_percent / 100;
    if (colonist->fit.work_time_percent)
        work_ticks = work_ticks * (100 + colonist->fit.work_time_percent) / 100;
    if (links->boost)
        work_ticks = work_ticks * 100 / (100 + links->boost);
    trip->workplace = colonist->job;
    const Access *access = &colony->ways.access[colonist->job];
    const NearNode *near = trip->node == NONE ? NULL : haulage_chosen_node(colony, trip);
    trip->stand = near ? near->stand : access->stand;
    trip->work_ticks = (int32_t)MAX(MIN(work_ticks, INT32_MAX / 2), 1);
    trip->out_ticks = trip->back_ticks = haulage_walk_ticks(colonist, near ? near->distance : access->distance);
    if (links->is_linked)
        haulage_shorten(colony, colonist);
    if (trip->node != NONE)
        stock_spend_harvest(colony, &colony->nodes[trip->node], colony->tick + trip->out_ticks + trip->work_ticks);
    repeat_allow(colony, colonist);
}

static int64_t end_of(const Trip *trip)
{
    return trip->left_at + trip->out_ticks + trip->work_ticks + trip->back_ticks;
}

static inline void hand_in(Colony *colony, const Trip *trip)
{
    int64_t *made = &colony->resources[trip->brings.resource].made;
    if (!*made)
        colony_report(colony, (News){NEWS_FIRST_MADE, trip->brings.resource});
    *made += trip->from_depot ? 0 : trip->brings.amount;
    if (trip->to)
        haulage_unload(colony, trip);
    else
        stock_arrive(colony, trip->brings, trip->for_order);
}

/* From the end of their last trip. Nobody waits anywhere but at the door. */
__attribute__((noinline)) static void go_on(Colony *colony, Colonist *colonist)
{
    uint8_t place = colonist->trip.to;
    bool by_cart = colonist->trip.by_cart;
    colonist->steady_until = 0;
    colonist->trip =
        (Trip){.left_at = colony->tick, .stand = colony->ways.door, .workplace = NONE, .node = NONE, .from = place};
    bool must_leave = place && (by_cart || colonist->job == NONE || colony->ways.links[colonist->job].base != place);
    Waiting waiting = must_leave ? NO_JOB : find_work(colony, colonist);
    if (!waiting)
        set_out(colony, colonist);
    else if (place)
        haulage_head_home(colony, colonist, by_cart);
    colonist->waiting = place ? AT_WORK : waiting;
    colonist->due = colonist->waiting ? colony->tick + WAIT_TICKS : end_of(&colonist->trip);
}

/* Returns false if they have given up on the colony. */
static bool see_to_needs(Colony *colony, Colonist *colonist)
{
    Fit before = colonist->fit;
    if (colony->tick >= colonist->fit.until && colony->rules->refit_ticks)
        fit_review(colony, colonist);
    if (colonist_is_hungry(colonist))
        eat(colony, colonist);
    if (before.work_time_percent != colonist->fit.work_time_percent ||
        before.walk_time_percent != colonist->fit.walk_time_percent)
        colonist->steady_until = 0;
    else if (colonist->steady_until)
        repeat_renew(colony, colonist);
    return !colonist_is_hungry(colonist) ||
           colony->tick - colonist->hungry_at <
               (int64_t)colony->rules->patience_ticks * colonist->patience_percent / 100;
}

/* The same. */
static inline bool visit(Colony *colony, Colonist *colonist)
{
    colony->visits++;
    colonist->seen_at = colony->tick;
    colonist->hauls += (colonist->trip.brings.amount | colonist->trip.took[0].amount) != 0;
    if (colonist->trip.brings.amount)
        hand_in(colony, &colonist->trip);
    if (colony->tick >= colonist->steady_until && !see_to_needs(colony, colonist))
        return false;
    if (!colonist->steady_until || !repeat_trip(colony, colonist))
        go_on(colony, colonist);
    return true;
}

static inline void run_due(Colony *colony)
{
    bool someone_left = false;
    for (uint64_t due = agenda_take(colony); due; due &= due - 1) {
        int32_t slot = __builtin_ctzll(due);
        Colonist *colonist = &colony->colonists[slot];
        if (colonist->due > colony->tick || visit(colony, colonist)) {
            agenda_add(colony, slot);
            continue;
        }
        someone_left = true;
        colony->departed++;
        colony_report(colony, (News){NEWS_LEFT, slot, .person = colonist->id});
        *colonist = (Colonist){0};
    }
    if (!someone_left)
        return;
    jobs_share_out(colony);
    colony->calendar_due = colony->tick + 1; /* for whoever is waiting for the bed */
}

int64_t trips_run(Colony *colony, int64_t last, int64_t most_steps)
{
    for (int64_t steps = 1;; steps++) {
        run_due(colony);
        int64_t next = agenda_next(colony);
        if (next > last || next >= MIN(colony->calendar_due, colony->review_due) || colony->news_count ||
            steps >= most_steps)
            return steps;
        colony->tick = next;
    }
}

int32_t trips_tile(const Colony *colony, const Colonist *colonist)
{
    const Trip *trip = &colonist->trip;
    int64_t gone = colony->tick - trip->left_at, left = end_of(trip) - colony->tick;
    bool outward = gone < trip->out_ticks;
    if (!outward && left >= trip->back_ticks)
        return trip->stand;
    Survey scratch;
    Field field = haulage_field(colony, trip, outward, &scratch);
    int64_t whole = ways_distance(colony, field, trip->stand);
    return ways_within(colony, field, trip->stand,
                       outward ? whole * gone / trip->out_ticks : whole * left / MAX(trip->back_ticks, 1));
}

static bool is_on_way(const Colony *colony, int32_t tile, int32_t stand)
{
    return stand != NONE && ways_is_reachable(colony, stand) &&
           ways_within(colony, ways_from_door(), stand, ways_distance(colony, ways_from_door(), tile)) == tile;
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
        stand = haulage_stand(colony, trip);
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
                       .for_order = trip->for_order,
                       .from_depot = trip->from_depot};
    }
    colonist->due = MAX(end_of(trip), colony->tick + 1);
}

void trips_replan(Colony *colony, const int32_t tiles[MAX_COLONISTS])
{
    EACH_COLONIST (Colonist, colonist, colony)
        if (!colonist->waiting && !haulage_keeps_to(colony, &colonist->trip))
            replan(colony, colonist, ways_nearest_reachable(colony, tiles[colonist - colony->colonists]));
}
