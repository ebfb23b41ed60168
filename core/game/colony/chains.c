#include "game/colony/chains.h"

#include "game/colony/room.h"
#include "game/colony/sim/forecast.h"
#include "game/colony/sim/needs.h"
#include "game/colony/sim/stock.h"
#include "game/colony/views.h"

enum { TICKS_PER_HOUR = 3600 * ROOM_TICKS_PER_SECOND, LONG_WALK_PERCENT = 40 };

/* One kind of building making or gathering one resource. */
typedef struct Step {
    int32_t kind, resource;
    int32_t buildings, seats, workers;
    int64_t made, walk_ticks, round_ticks;
    Waiting obstacle; /* if it keeps every one of them from working */
} Step;

typedef struct Chain {
    uint32_t visited; /* a bit for each resource */
    int32_t count;
    Step steps[MAX_RESOURCES];
} Chain;

static bool yields(const Colony *colony, const BuildingKind *kind, int32_t resource)
{
    bool gathers = false;
    for (int32_t node = 0; node < colony->rules->node_kind_count; node++)
        gathers |= kind->gathers >> node & 1 && colony->rules->nodes[node].resource == resource;
    return kind->workers && (gathers || (kind->output.amount && kind->output.resource == resource));
}

static Step measure(const Colony *colony, int32_t kind, int32_t resource)
{
    Step step = {.kind = kind, .resource = resource};
    EACH_BUILDING (const Building, building, colony) {
        if (building->kind != kind)
            continue;
        Waiting obstacle = needs_obstacle(colony, (int32_t)(building - colony->buildings));
        step.obstacle = !step.buildings++ || (step.obstacle && obstacle) ? obstacle : AT_WORK;
        step.seats += colony->rules->buildings[kind].workers;
    }
    EACH_COLONIST (const Colonist, colonist, colony) {
        const Trip *trip = &colonist->trip;
        int32_t round_ticks = trip->out_ticks + trip->work_ticks + trip->back_ticks;
        step.workers += colonist->job != NONE && colony->buildings[colonist->job].kind == kind;
        if (!trip->work_ticks || colony->buildings[trip->workplace].kind != kind || trip->brings.resource != resource)
            continue;
        step.made += (int64_t)trip->brings.amount * TICKS_PER_HOUR / round_ticks;
        step.walk_ticks += trip->out_ticks + trip->back_ticks;
        step.round_ticks += round_ticks;
    }
    return step;
}

/* Of the kinds that yield it: the one that makes most now, or else one that stands, or else the first to unlock. */
static bool find_step(const Colony *colony, int32_t resource, Step *best)
{
    int64_t most = INT64_MIN;
    for (int32_t kind = 0; kind < colony->rules->building_kind_count; kind++) {
        const BuildingKind *rule = &colony->rules->buildings[kind];
        if (!yields(colony, rule, resource))
            continue;
        Step step = measure(colony, kind, resource);
        int64_t merit =
            step.made * 1024 + (step.buildings ? 512 : 0) + (is_out_of_season(colony, rule) ? 0 : 256) - rule->level;
        *best = merit > most ? step : *best;
        most = MAX(most, merit);
    }
    return most != INT64_MIN;
}

static void add_steps(const Colony *colony, Chain *chain,
                      int32_t resource) // NOLINT(misc-no-recursion): once for each resource
{
    Step step = {0};
    if (chain->visited >> resource & 1 || !find_step(colony, resource, &step))
        return;
    chain->visited |= UINT32_C(1) << resource;
    const BuildingKind *kind = &colony->rules->buildings[step.kind];
    for (int i = 0; i < MAX_INPUTS && kind->inputs[i].amount; i++)
        add_steps(colony, chain, kind->inputs[i].resource);
    chain->steps[chain->count++] = step;
}

/* The input that it is shortest of, if the Mill has less than a trip's worth for each seat and no belt has any. */
static int32_t short_input(const Colony *colony, const Step *step)
{
    const BuildingKind *kind = &colony->rules->buildings[step->kind];
    for (const Load *input = kind->inputs; input < kind->inputs + MAX_INPUTS && input->amount; input++) {
        int64_t at_hand = MAX(colony->resources[input->resource].stock - colony->resources[input->resource].reserve, 0);
        EACH_BELT(const Belt, belt, colony)
        if (belt->resource == input->resource && colony->buildings[belt->to].kind == step->kind)
            at_hand += __builtin_popcountll(belt->goods);
        if (at_hand < (int64_t)input->amount * step->seats)
            return input->resource;
    }
    return NONE;
}

static int64_t walking_percent(const Step *step)
{
    return step->walk_ticks * 100 / MAX(step->round_ticks, 1);
}

/* Why it makes no more than it does. */
static const char *limit_of(const Colony *colony, const Step *step)
{
    if (!step->buildings)
        return colony->rules->buildings[step->kind].level > colony->level ? "locked" : "unbuilt";
    if (step->obstacle)
        return view_waiting(step->obstacle);
    if (stock_room(colony, step->resource) < MAX(colony->capacity / 64, 1))
        return "mill_full";
    if (short_input(colony, step) != NONE)
        return "no_input";
    if (step->workers < step->seats)
        return "no_workers";
    return walking_percent(step) >= LONG_WALK_PERCENT ? "walking" : "seats";
}

static Value describe_step(Arena *arena, const Colony *colony, const Step *step, const Forecast *forecast)
{
    const BuildingKind *kind = &colony->rules->buildings[step->kind];
    const char *limit = limit_of(colony, step);
    int32_t takes[MAX_RESOURCES] = {0};
    for (int i = 0; i < MAX_INPUTS; i++)
        takes[kind->inputs[i].resource] += kind->inputs[i].amount;
    const char *needs = text_equal(limit, "no_input") ? colony->rules->resources[short_input(colony, step)].id : NULL;
    return value_copy(
        arena,
        V_MAP({"kind", v_text(kind->id)}, {"resource", v_text(colony->rules->resources[step->resource].id)},
              {"level", v_int(kind->level)}, {"buildings", v_int(step->buildings)}, {"workers", v_int(step->workers)},
              {"seats", v_int(step->seats)}, {"made", v_int(step->made)},
              {"used", v_int(forecast->used[step->resource])}, {"takes", view_amounts(arena, colony, takes, 100)},
              {"walking", v_int(walking_percent(step))}, {"limit", v_text(limit)}, {"needs", v_text(needs)}));
}

/* The first step that is not built, or else the one reached from the last by following each missing input to where it
 * is made. A chain whose product the Mill has no room for has none. */
static const Step *find_bottleneck(const Colony *colony, const Chain *chain)
{
    const Step *step = chain->steps;
    while (step < chain->steps + chain->count - 1 && step->buildings)
        step++;
    for (const Step *earlier = step; earlier-- > chain->steps;)
        if (text_equal(limit_of(colony, step), "no_input") && earlier->resource == short_input(colony, step))
            step = earlier;
    return text_equal(limit_of(colony, step), "mill_full") ? NULL : step;
}

static Value describe_chain(Arena *arena, const Colony *colony, const Chain *chain, const Forecast *forecast)
{
    const Step *bottleneck = find_bottleneck(colony, chain);
    Value steps = V_EMPTY_LIST;
    int32_t level = 1;
    for (const Step *step = chain->steps; step < chain->steps + chain->count; step++) {
        value_push(arena, &steps, describe_step(arena, colony, step, forecast));
        level = MAX(level, colony->rules->buildings[step->kind].level);
    }
    return value_copy(arena, V_MAP({"product", value_get(steps.items[steps.count - 1], "resource")},
                                   {"level", v_int(level)}, {"steps", steps},
                                   {"bottleneck", bottleneck ? steps.items[bottleneck - chain->steps] : V_NULL}));
}

/* A resource ends a chain unless a kind of building that the colony has unlocked makes something of it. */
static bool ends_a_chain(const Colony *colony, int32_t resource)
{
    for (const BuildingKind *kind = colony->rules->buildings;
         kind < colony->rules->buildings + colony->rules->building_kind_count; kind++)
        for (int i = 0; i < MAX_INPUTS && kind->inputs[i].amount; i++)
            if (kind->inputs[i].resource == resource && kind->workers && kind->output.amount &&
                kind->level <= colony->level)
                return false;
    return colony->rules->resources[resource].defined;
}

static Status chains(Call *call)
{
    Room *room;
    TRY(colony_open_self(call, &room));
    const Colony *colony = colony_of(room);
    Forecast forecast = colony_forecast(colony, TICKS_PER_HOUR);
    call->result = V_EMPTY_LIST;
    for (int32_t resource = 0; resource < colony->rules->resource_count; resource++) {
        Chain chain = {0};
        if (ends_a_chain(colony, resource))
            add_steps(colony, &chain, resource);
        if (chain.count)
            value_push(call->arena, &call->result, describe_chain(call->arena, colony, &chain, &forecast));
    }
    return OK;
}

const Function CHAIN_FUNCTIONS[] = {
    {"Colony:chains", "One for each resource that nothing which it has unlocked takes further.", chains, PHASE_READ,
     FIELDS(SELF("Colony")), "Chain[]"},
    {NULL},
};
