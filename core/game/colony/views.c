#include "game/colony/views.h"

Value view_stock(Arena *arena, const Colony *colony)
{
    Value stock = V_EMPTY_MAP;
    for (const Resource *each = colony->resources; each < colony->resources + colony->resource_count; each++)
        if (each->defined || each->stock)
            value_add(arena, &stock, each->id, v_int(each->stock));
    return stock;
}

Value view_buildings(Arena *arena, const Colony *colony)
{
    Value list = V_EMPTY_LIST;
    for (const Building *each = colony->buildings; each < colony->buildings + colony->building_count; each++)
        value_push(arena, &list,
                   value_copy(arena, V_MAP({"kind", v_text(colony->building_kinds[each->kind].id)},
                                           {"x", v_int(each->x)}, {"y", v_int(each->y)}, {"width", v_int(each->width)},
                                           {"height", v_int(each->height)})));
    return list;
}

Value view_nodes(Arena *arena, const Colony *colony, const Colony *before)
{
    Value list = V_EMPTY_LIST;
    for (int32_t i = 0; i < colony->node_count; i++) {
        const Node *node = &colony->nodes[i];
        if (before && before->nodes[i].left == node->left)
            continue;
        Value shown =
            V_MAP({"id", v_text(arena_format(arena, "%d", i))}, {"kind", v_text(colony->node_kinds[node->kind].id)},
                  {"x", v_int(node->x)}, {"y", v_int(node->y)}, {"left", v_int(node->left)});
        value_push(arena, &list, value_copy(arena, shown));
    }
    return list;
}

Value view_changes(Arena *arena, const Colony *colony, const Colony *before)
{
    ASSERT(before);
    Value changes = V_EMPTY_MAP;
    value_add(arena, &changes, "tick", v_int(colony->tick));
    value_add(arena, &changes, "stock", view_stock(arena, colony));
    value_add(arena, &changes, "nodes", view_nodes(arena, colony, before));
    if (memcmp(colony->buildings, before->buildings, sizeof colony->buildings) != 0)
        value_add(arena, &changes, "buildings", view_buildings(arena, colony));
    return changes;
}

const Node *view_find_node(const Colony *colony, const char *id)
{
    char *end;
    long index = strtol(id, &end, 10);
    return !*end && index >= 0 && index < colony->node_count ? &colony->nodes[index] : NULL;
}
