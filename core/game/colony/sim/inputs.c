#include "game/colony/sim/inputs.h"

#include "base/text.h"
#include "game/colony/sim/rules.h"
#include "game/colony/sim/terrain.h"

static Status add_stock(Arena *arena, Resource *resource, int64_t amount)
{
    Value what = v_text(arena_text(arena, resource->id));
    if (resource->stock + amount < 0)
        return refusal_with(arena, "not_enough", "That takes {need} {what}, and there is only {have}.",
                            V_MAP({"what", what}, {"need", v_int(-amount)}, {"have", v_int(resource->stock)}));
    if (resource->stock + amount > MAX_STOCK)
        return refusal_with(arena, "mill_full", "The Mill has no room for more {what}.", V_MAP({"what", what}));
    resource->stock += (int32_t)amount;
    return OK;
}

static Status found(Arena *arena, Colony *colony, Value input)
{
    colony->seed = value_int(input, "seed");
    colony->rng = (Rng){(uint64_t)colony->seed};
    TRY(colony_set_rules(arena, colony, value_get(input, "rules")));
    terrain_generate(colony, value_get(input, "nodes"));
    for (int32_t i = 0; i < colony->resource_count; i++)
        TRY(add_stock(arena, &colony->resources[i], value_int(value_get(input, "stock"), colony->resources[i].id)));
    return OK;
}

static Status rules(Arena *arena, Colony *colony, Value input)
{
    return colony_set_rules(arena, colony, value_get(input, "rules"));
}

static Status gather(Arena *arena, Colony *colony, Value input)
{
    int64_t index = value_int(input, "node");
    Node *node = index >= 0 && index < colony->node_count ? &colony->nodes[index] : NULL;
    if (!node || !node->left || !colony->node_kinds[node->kind].defined)
        return refusal(arena, "node_spent", "There is nothing left to gather there.");
    const NodeKind *kind = &colony->node_kinds[node->kind];
    TRY(add_stock(arena, &colony->resources[kind->resource], kind->amount));
    /* Up to a quarter longer, so that a grove that was felled together does not spring back together. */
    if (!--node->left)
        node->back_at = colony->tick + kind->respawn_ticks +
                        (int64_t)rng_below(&colony->rng, (uint64_t)kind->respawn_ticks / 4 + 1);
    return OK;
}

static Status build(Arena *arena, Colony *colony, Value input)
{
    int32_t slot = colony_building_kind(colony, value_text(input, "kind"));
    if (slot < 0 || !colony->building_kinds[slot].placeable)
        return refusal(arena, "unknown_building", "That cannot be built.");
    const BuildingKind *kind = &colony->building_kinds[slot];
    Area site = {(int32_t)value_int(input, "x"), (int32_t)value_int(input, "y"), kind->width, kind->height};
    if (colony->building_count == MAX_BUILDINGS || !colony_is_free(colony, site))
        return refusal(arena, "blocked", "There is no room for that there.");
    for (int32_t i = 0; i < colony->resource_count; i++)
        TRY(add_stock(arena, &colony->resources[i], -kind->cost[i]));
    colony->buildings[colony->building_count++] =
        (Building){(uint8_t)slot, (uint8_t)site.x, (uint8_t)site.y, (uint8_t)site.width, (uint8_t)site.height};
    return OK;
}

static Status stock(Arena *arena, Colony *colony, Value input)
{
    int32_t slot = colony_resource(colony, value_text(input, "resource"));
    if (slot < 0 || !colony->resources[slot].defined)
        return fail(arena, "script_error", "colonies have no resource \"%s\"", value_text(input, "resource"));
    return add_stock(arena, &colony->resources[slot], value_int(input, "amount"));
}

Status colony_apply(Arena *arena, Colony *colony, Value input)
{
    static const struct {
        const char *type;
        Status (*apply)(Arena *arena, Colony *colony, Value input);
    } INPUTS[] = {{"found", found}, {"rules", rules}, {"gather", gather}, {"build", build}, {"stock", stock}};
    for (size_t i = 0; i < COUNT_OF(INPUTS); i++) {
        if (!text_equal(INPUTS[i].type, value_text(input, "type")))
            continue;
        TRY(INPUTS[i].apply(arena, colony, input));
        colony->inputs++;
        return OK;
    }
    return fail(arena, "corrupt", "a colony has no input %s", value_describe(arena, value_get(input, "type")));
}
