#include "game/colony/sim/inputs.h"

#include "base/text.h"
#include "game/colony/sim/belts.h"
#include "game/colony/sim/calendar.h"
#include "game/colony/sim/caravans.h"
#include "game/colony/sim/depots.h"
#include "game/colony/sim/fighters.h"
#include "game/colony/sim/guests.h"
#include "game/colony/sim/jobs.h"
#include "game/colony/sim/people.h"
#include "game/colony/sim/stock.h"
#include "game/colony/sim/terrain.h"
#include "game/colony/sim/ticks.h"
#include "game/colony/sim/trips.h"
#include "game/colony/sim/walls.h"
#include "game/colony/sim/works.h"

static Status found(Arena *arena, Colony *colony, Value input)
{
    colony->seed = value_int(input, "seed");
    colony->rng = (Rng){(uint64_t)colony->seed};
    colony->level = 1;
    TRY(rules_set(arena, colony->rules, value_get(input, "rules")));
    terrain_generate(colony, value_get(input, "nodes"));
    terrain_plant_missing(colony, value_get(value_get(input, "rules"), "nodes"));
    calendar_start(colony);
    for (int32_t i = 0; i < colony->rules->resource_count; i++)
        TRY(stock_add(arena, colony, i, value_int(value_get(input, "stock"), colony->rules->resources[i].id)));
    return OK;
}

static Status change_rules(Arena *arena, Colony *colony, Value input)
{
    TRY(rules_set(arena, colony->rules, value_get(input, "rules")));
    terrain_plant_missing(colony, value_get(value_get(input, "rules"), "nodes"));
    stock_gain_xp(colony, 0);
    return OK;
}

static Status gather(Arena *arena, Colony *colony, Value input)
{
    Node *node = &colony->nodes[value_int(input, "node")];
    const NodeKind *kind = &colony->rules->nodes[node->kind];
    if (!node_left(colony, node) || !kind->defined || (colony->winter && kind->seasonal))
        return refusal(arena, "node_spent", "There is nothing left to gather there.");
    int32_t kept = MAX(MIN(kind->amount, stock_room(colony, kind->resource)), 0);
    stock_spend_harvest(colony, node, colony->tick);
    stock_receive(colony, (Load){kind->resource, kept}, false);
    if (value_bool(input, "deliver_surplus"))
        stock_deliver(colony, (Load){kind->resource, kind->amount - kept});
    stock_gain_xp(colony, colony->rules->gather_xp);
    return OK;
}

static Status change_stock(Arena *arena, Colony *colony, Value input)
{
    int32_t slot;
    TRY(stock_find(arena, colony, input, &slot));
    return stock_add(arena, colony, slot, value_int(input, "amount"));
}

static Status gain_xp(Arena *arena, Colony *colony, Value input)
{
    stock_gain_xp(colony, value_int(input, "amount"));
    return OK;
}

static Status order(Arena *arena, Colony *colony, Value input)
{
    int32_t slot;
    TRY(stock_find(arena, colony, input, &slot));
    if (colony->rules->resources[slot].is_coin && value_bool(input, "on"))
        return refusal(arena, "not_delivered", "That is not something to deliver.");
    colony->resources[slot].ordered = value_bool(input, "on");
    return OK;
}

static Status assign(Arena *arena, Colony *colony, Value input)
{
    Colonist *colonist = (Colonist *)colony_colonist(colony, value_int(input, "colonist"));
    if (!colonist)
        return refusal(arena, "no_such_colonist", "That colonist is not here.");
    colonist->pin = NONE;
    if (!value_has(input, "x"))
        return OK;
    const Building *building = colony_building_at(colony, value_int(input, "x"), value_int(input, "y"));
    int32_t seats = building ? kind_of(colony, building)->workers : 0;
    if (!seats)
        return refusal(arena, "no_work_there", "There is no work there.");
    int32_t slot = (int32_t)(building - colony->buildings);
    EACH_COLONIST (const Colonist, other, colony)
        seats -= other->pin == slot;
    if (seats <= 0)
        return refusal(arena, "fully_staffed", "Every place there has been given out.");
    colonist->pin = slot;
    return OK;
}

/* What an input can upset, from least to most. */
typedef enum Reach { TOUCHES_BATTLE, TOUCHES_WORK, TOUCHES_MAP } Reach;

static const struct Input {
    const char *name;
    Status (*apply)(Arena *arena, Colony *colony, Value input);
    Reach reach;
} INPUTS[] = {
    {"found", found, TOUCHES_MAP},
    {"rules", change_rules, TOUCHES_MAP},
    {"gather", gather, TOUCHES_WORK},
    {"stock", change_stock, TOUCHES_WORK},
    {"xp", gain_xp, TOUCHES_WORK},
    {"order", order, TOUCHES_WORK},
    {"build", works_build, TOUCHES_MAP},
    {"pave", works_pave, TOUCHES_MAP},
    {"wall", walls_lay, TOUCHES_MAP},
    {"belt", belts_lay, TOUCHES_MAP},
    {"demolish", works_demolish, TOUCHES_MAP},
    {"repair", works_repair, TOUCHES_WORK},
    {"upgrade", works_upgrade, TOUCHES_WORK},
    {"recruit", people_recruit, TOUCHES_WORK},
    {"visit", guests_visit, TOUCHES_WORK},
    {"deliver", guests_deliver, TOUCHES_WORK},
    {"progress", guests_progress, TOUCHES_WORK},
    {"assign", assign, TOUCHES_WORK},
    {"trade", caravans_trade, TOUCHES_WORK},
    {"standing_order", caravans_set_order, TOUCHES_WORK},
    {"call_raid", calendar_call_raid, TOUCHES_BATTLE},
    {"strike", fighters_strike, TOUCHES_BATTLE},
    {"aim", fighters_aim, TOUCHES_BATTLE},
    {"swing", fighters_swing, TOUCHES_BATTLE},
    {NULL},
};

Status colony_apply(Arena *arena, Colony *colony, Value input)
{
    const struct Input *kind = INPUTS;
    while (kind->name && !text_equal(kind->name, value_text(input, "type")))
        kind++;
    if (!kind->name)
        return fail(arena, "corrupt", "a colony has no input %s", value_describe(arena, value_get(input, "type")));
    int32_t tiles[MAX_COLONISTS] = {0};
    EACH_COLONIST (const Colonist, colonist, colony)
        tiles[colonist - colony->colonists] = kind->reach == TOUCHES_MAP ? trips_tile(colony, colonist) : 0;
    TRY(kind->apply(arena, colony, input));
    if (kind->reach == TOUCHES_MAP) {
        depots_tidy(colony);
        colony_derive(colony);
        trips_replan(colony, tiles);
    }
    if (kind->reach >= TOUCHES_WORK)
        jobs_share_out(colony);
    caravans_review(colony);
    guests_review(colony);
    calendar_rebuild(colony);
    jobs_review(colony);
    colony->inputs++;
    return OK;
}
