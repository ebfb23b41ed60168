/* The Mill: what it holds, its delivery order, and the colony's XP. */
#pragma once

#include "game/colony/sim/state.h"

/* How much more of this may be set out for. */
static inline int32_t stock_room(const Colony *colony, int32_t resource)
{
    const Resource *held = &colony->resources[resource];
    return (held->ordered | held->is_uncapped) ? MAX_STOCK : colony->capacity - held->stock - held->incoming;
}

/* Whether a workshop may take that from the Mill. */
static inline bool stock_can_spare(const Colony *colony, Load load)
{
    return colony->resources[load.resource].stock - colony->resources[load.resource].reserve >= load.amount;
}

static inline int64_t stock_order_size(const Colony *colony)
{
    const Rules *rules = colony->rules;
    return MIN(rules->order_first + colony->orders * rules->order_step, rules->order_most);
}

void stock_complete_order(Colony *colony);

/* It goes towards the delivery order, and not into the Mill. */
static inline void stock_deliver(Colony *colony, Load load)
{
    colony->order_progress += (int64_t)load.amount * colony->rules->resources[load.resource].value;
    if (colony->order_progress >= stock_order_size(colony) && load.amount)
        stock_complete_order(colony);
}

/* What was gathered or made arrives. With an order for it, now or when it was set out for, what does not fit goes
 * towards that. */
static inline void stock_receive(Colony *colony, Load load, bool for_order)
{
    Resource *held = &colony->resources[load.resource];
    int32_t surplus =
        (held->ordered | for_order) ? MIN(load.amount, MAX(held->stock + load.amount - colony->capacity, 0)) : 0;
    held->stock += load.amount - surplus;
    stock_deliver(colony, (Load){load.resource, surplus});
}

/* The same, for what was counted as incoming. */
static inline void stock_arrive(Colony *colony, Load load, bool for_order)
{
    Resource *held = &colony->resources[load.resource];
    held->incoming -= load.amount;
    stock_receive(colony, load, for_order);
    if (held->stock >= held->wanted)
        colony->calendar_due = colony->tick + 1;
}

/* For what had been taken out and was not used. It may go over the capacity. */
static inline void stock_put_back(Colony *colony, Load load)
{
    int32_t *stock = &colony->resources[load.resource].stock;
    *stock += MIN(load.amount, MAX(MAX_STOCK - *stock, 0));
}

void stock_exhaust(Colony *colony, Node *node, int64_t at);

/* Takes one harvest from a node that has one, which will be done at the tick `at`. */
static inline void stock_spend_harvest(Colony *colony, Node *node, int64_t at)
{
    int32_t harvests = colony->rules->nodes[node->kind].harvests;
    node->left += (harvests & -(int32_t)!node->left) - 1;
    if (!node->left)
        stock_exhaust(colony, node, at);
}

/* Refuses with `unknown_resource` unless the input's `resource` is defined. */
Status stock_find(Arena *arena, const Colony *colony, Value input, int32_t *slot);
Status stock_refuse_full(Arena *arena, const Colony *colony, int32_t resource);
/* Gifts and refunds may go over the capacity. Refuses with `not_enough` or `mill_full`. */
Status stock_add(Arena *arena, Colony *colony, int32_t resource, int64_t amount);
/* Adds `percent` of a cost, which is negative to pay it. Each amount is rounded down. */
Status stock_add_cost(Arena *arena, Colony *colony, const int32_t cost[MAX_RESOURCES], int32_t percent);
void stock_gain_xp(Colony *colony, int64_t xp);
/* Works out the capacity, the foods, the wearables, the reserves and what is uncapped. */
void stock_derive(Colony *colony);
