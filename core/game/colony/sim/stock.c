#include "game/colony/sim/stock.h"

void stock_complete_order(Colony *colony)
{
    int64_t size = stock_order_size(colony), xp = size * colony->rules->order_xp_percent / 100;
    colony->order_progress -= size;
    colony_report(colony, (News){NEWS_ORDER, (int32_t)++colony->orders, (int32_t)xp});
    stock_gain_xp(colony, xp);
}

void stock_exhaust(Colony *colony, Node *node, int64_t at)
{
    /* Up to a quarter longer, so that a grove that was felled together does not spring back together. */
    int32_t respawn_ticks = colony->rules->nodes[node->kind].respawn_ticks;
    node_set_absence(node, at, at + respawn_ticks + (int64_t)rng_below(&colony->rng, (uint64_t)respawn_ticks / 4 + 1));
}

Status stock_refuse_full(Arena *arena, const Colony *colony, int32_t resource)
{
    return refusal_with(arena, "mill_full", "The Mill has no room for more {what}.",
                        V_MAP({"what", v_text(colony->rules->resources[resource].id)}));
}

Status stock_add(Arena *arena, Colony *colony, int32_t resource, int64_t amount)
{
    int32_t *stock = &colony->resources[resource].stock;
    if (*stock + amount >= 0 && (amount <= 0 || *stock + amount <= MAX_STOCK)) {
        *stock += (int32_t)amount;
        return OK;
    }
    if (amount > 0)
        return stock_refuse_full(arena, colony, resource);
    Value what = v_text(colony->rules->resources[resource].id);
    return refusal_with(arena, "not_enough", "That takes {need} {what}, and there is only {have}.",
                        V_MAP({"what", what}, {"need", v_int(-amount)}, {"have", v_int(*stock)}));
}

Status stock_add_cost(Arena *arena, Colony *colony, const int32_t cost[MAX_RESOURCES], int32_t percent)
{
    for (int32_t i = 0; i < colony->rules->resource_count; i++)
        TRY(stock_add(arena, colony, i, (int64_t)cost[i] * percent / 100));
    return OK;
}

void stock_gain_xp(Colony *colony, int64_t xp)
{
    colony->xp = MIN(colony->xp + xp, VALUE_INT_MAX);
    while (colony->level <= colony->rules->level_count && colony->xp >= colony->rules->levels[colony->level - 1])
        colony_report(colony, (News){NEWS_LEVEL, ++colony->level});
}

Status stock_find(Arena *arena, const Colony *colony, Value input, int32_t *slot)
{
    *slot = rules_resource(colony->rules, value_text(input, "resource"));
    if (*slot == NONE || !colony->rules->resources[*slot].defined)
        return refusal_with(arena, "unknown_resource", "Colonies do not store {what}.",
                            V_MAP({"what", value_get(input, "resource")}));
    return OK;
}

/* Without one, a busy sawmill or smelter would leave the towers nothing to shoot. */
static void find_reserves(Colony *colony)
{
    int64_t reserves[MAX_RESOURCES] = {0};
    EACH_BUILDING (const Building, building, colony) {
        const BuildingKind *kind = kind_of(colony, building);
        for (int i = 0; i < MAX_INPUTS && is_guard_post(kind); i++)
            reserves[kind->inputs[i].resource] += (int64_t)kind->inputs[i].amount * kind->workers;
    }
    for (int32_t i = 0; i < MAX_RESOURCES; i++)
        colony->resources[i].reserve =
            (int32_t)MIN(MIN(reserves[i], MAX_STOCK) * colony->rules->reserve_trips, colony->capacity / 4);
}

void stock_derive(Colony *colony)
{
    const ResourceKind *kinds = colony->rules->resources;
    colony->capacity = colony->rules->tiers[MIN(colony->tier, colony->rules->tier_count - 1)].capacity;
    find_reserves(colony);
    colony->food_count = colony->wearable_count = 0;
    for (int32_t slot = 0; slot < colony->rules->resource_count; slot++) {
        colony->resources[slot].is_uncapped = kinds[slot].is_coin;
        if (kinds[slot].wear_ticks && colony->wearable_count < MAX_WORN)
            colony->wearables[colony->wearable_count++] = (uint8_t)slot;
        if (!kinds[slot].feeds_ticks)
            continue;
        int32_t at = colony->food_count++;
        for (; at && kinds[colony->foods[at - 1]].feeds_ticks < kinds[slot].feeds_ticks; at--)
            colony->foods[at] = colony->foods[at - 1];
        colony->foods[at] = (uint8_t)slot;
    }
}
