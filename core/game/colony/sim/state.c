#include "game/colony/sim/state.h"

#include "base/text.h"

/* Each kind starts with its id. */
static int32_t find(const void *kinds, size_t kind_size, int32_t count, const char *id)
{
    for (int32_t slot = 0; slot < count; slot++)
        if (text_equal((const char *)kinds + (size_t)slot * kind_size, id))
            return slot;
    return -1;
}

int32_t colony_resource(const Colony *colony, const char *id)
{
    return find(colony->resources, sizeof(Resource), colony->resource_count, id);
}

int32_t colony_node_kind(const Colony *colony, const char *id)
{
    return find(colony->node_kinds, sizeof(NodeKind), colony->node_kind_count, id);
}

int32_t colony_building_kind(const Colony *colony, const char *id)
{
    return find(colony->building_kinds, sizeof(BuildingKind), colony->building_kind_count, id);
}

bool area_is_on_map(Area area)
{
    return area.x >= 0 && area.y >= 0 && area.x <= COLONY_SIZE - area.width && area.y <= COLONY_SIZE - area.height;
}

static bool overlap(Area a, Area b)
{
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

const Node *colony_node_in(const Colony *colony, Area area)
{
    for (const Node *node = colony->nodes; node < colony->nodes + colony->node_count; node++)
        if (overlap(area, (Area){node->x, node->y, 1, 1}))
            return node;
    return NULL;
}

const Building *colony_building_in(const Colony *colony, Area area)
{
    for (const Building *each = colony->buildings; each < colony->buildings + colony->building_count; each++)
        if (overlap(area, (Area){each->x, each->y, each->width, each->height}))
            return each;
    return NULL;
}

bool colony_is_free(const Colony *colony, Area area)
{
    return area_is_on_map(area) && !colony_node_in(colony, area) && !colony_building_in(colony, area);
}
