#include "game/colony/sim/rules.h"

#include "base/text.h"

/* Gives a new slot unless `*slot` is one already. */
static Status claim(Arena *arena, int32_t *slot, int32_t *count, int32_t most, const char *what)
{
    if (*slot < 0 && *count == most)
        return refusal(arena, "too_many_kinds", "a colony can know at most %d kinds of %s, former ones included", most,
                       what);
    if (*slot < 0)
        *slot = (*count)++;
    return OK;
}

static Status set_resource(Arena *arena, Colony *colony, const char *id)
{
    int32_t slot = colony_resource(colony, id);
    TRY(claim(arena, &slot, &colony->resource_count, MAX_RESOURCES, "resource"));
    TEXT_STORE(colony->resources[slot].id, id);
    colony->resources[slot].defined = true;
    return OK;
}

static Status set_node_kind(Arena *arena, Colony *colony, const char *id, Value rule)
{
    int32_t slot = colony_node_kind(colony, id);
    TRY(claim(arena, &slot, &colony->node_kind_count, MAX_NODE_KINDS, "node"));
    NodeKind *kind = &colony->node_kinds[slot];
    *kind = (NodeKind){.defined = true,
                       .resource = colony_resource(colony, value_text(rule, "resource")),
                       .amount = (int32_t)value_int(rule, "amount"),
                       .harvests = (int32_t)value_int(rule, "harvests"),
                       .respawn_ticks = (int32_t)value_int(rule, "respawn_ticks")};
    TEXT_STORE(kind->id, id);
    return OK;
}

static Status set_building_kind(Arena *arena, Colony *colony, const char *id, Value rule)
{
    int32_t slot = colony_building_kind(colony, id);
    TRY(claim(arena, &slot, &colony->building_kind_count, MAX_BUILDING_KINDS, "building"));
    BuildingKind *kind = &colony->building_kinds[slot];
    *kind = (BuildingKind){.placeable = value_bool(rule, "placeable"),
                           .width = (int32_t)value_int(rule, "width"),
                           .height = (int32_t)value_int(rule, "height")};
    TEXT_STORE(kind->id, id);
    for (int32_t i = 0; i < colony->resource_count; i++)
        kind->cost[i] = (int32_t)value_int(value_get(rule, "cost"), colony->resources[i].id);
    return OK;
}

Status colony_set_rules(Arena *arena, Colony *colony, Value rules)
{
    for (int32_t i = 0; i < colony->resource_count; i++)
        colony->resources[i].defined = false;
    for (int32_t i = 0; i < colony->node_kind_count; i++)
        colony->node_kinds[i].defined = false;
    for (int32_t i = 0; i < colony->building_kind_count; i++)
        colony->building_kinds[i].placeable = false;

    EACH_ITEM (id, value_get(rules, "resources"))
        TRY(set_resource(arena, colony, id->text));
    EACH_ENTRY (entry, value_get(rules, "nodes"))
        TRY(set_node_kind(arena, colony, entry->key, entry->value));
    EACH_ENTRY (entry, value_get(rules, "buildings"))
        TRY(set_building_kind(arena, colony, entry->key, entry->value));
    return OK;
}
