#include "game/colony/sim/town.h"

#include "game/colony/sim/inputs.h"
#include "game/colony/sim/ways.h"

enum { COLONISTS = 50, PLENTY = 1000000, STREET_TILES = 22, CAMPS = 11, FURTHEST_NODE = 480 };

static const struct {
    const char *kind;
    int count;
} PLAN[] = {{"watchtower", 4}, {"bakery", 2}, {"sawmill", 2}, {"farm", 6}, {"tavern", 1}, {"smithy", 1}, {"house", 17}};

static Status apply(Arena *arena, Colony *colony, const char *type, Value input)
{
    value_add(arena, &input, "type", v_text(type));
    colony->news_count = 0;
    return colony_apply(arena, colony, input);
}

static Status set_stock(Arena *arena, Colony *colony, int32_t amount)
{
    for (int32_t i = 0; i < colony->rules.resource_count; i++) {
        Value resource = v_text(colony->rules.resources[i].id);
        TRY(apply(arena, colony, "stock",
                  V_MAP({"resource", resource}, {"amount", v_int(amount - colony->resources[i].stock)})));
        if (!colony->rules.resources[i].is_coin)
            TRY(apply(arena, colony, "order", V_MAP({"resource", resource}, {"on", v_bool(true)})));
    }
    return OK;
}

static Status lay_streets(Arena *arena, Colony *colony)
{
    int32_t x = colony->ways.door % COLONY_SIZE, y = colony->ways.door / COLONY_SIZE;
    Value tiles = V_EMPTY_LIST;
    for (int32_t along = -STREET_TILES; along <= STREET_TILES; along++) {
        const Area places[] = {
            {x + along, y}, {along < 0 ? x + 2 : x, y + along}, {x + along, y + along}, {x + along, y - along}};
        for (size_t i = 0; i < COUNT_OF(places); i++)
            value_push(arena, &tiles, value_copy(arena, V_MAP({"x", v_int(places[i].x)}, {"y", v_int(places[i].y)})));
    }
    return apply(arena, colony, "pave", V_MAP({"tiles", tiles}));
}

/* Off the streets, and with a way round it. */
static bool suits(const Colony *colony, Area site)
{
    bool fits = colony_is_free(colony, site) && colony->ways.distance[tile_of(site.x, site.y)] != UNREACHABLE;
    for (int32_t y = site.y - 1; fits && y <= site.y + site.height; y++)
        for (int32_t x = site.x - 1; fits && x <= site.x + site.width; x++)
            fits = !colony_building_at(colony, x, y) && (x < site.x || y < site.y || x == site.x + site.width ||
                                                         y == site.y + site.height || !colony->roads[tile_of(x, y)]);
    return fits;
}

/* A camp wants nodes that few others work, and none that is a long walk. Anything else wants to be near the Mill. */
static int32_t merit(const Colony *colony, const BuildingKind *kind, Area site, const int32_t worked[MAX_NODES])
{
    int32_t score = -colony->ways.distance[tile_of(site.x, site.y)];
    for (int32_t i = 0; kind->gathers && i < colony->node_count; i++) {
        const Node *node = &colony->nodes[i];
        bool near = node->x >= site.x - kind->range && node->x < site.x + site.width + kind->range &&
                    node->y >= site.y - kind->range && node->y < site.y + site.height + kind->range;
        if (!near || !(kind->gathers >> node->kind & 1) || colony->ways.node_stands[i] == NONE)
            continue;
        score += colony->ways.distance[colony->ways.node_stands[i]] > FURTHEST_NODE ? -300 : 100 / (1 + 2 * worked[i]);
    }
    return score;
}

Area town_site(const Colony *colony, const BuildingKind *kind)
{
    int32_t worked[MAX_NODES] = {0}, best = INT32_MIN;
    EACH_BUILDING (const Building, building, colony)
        for (int i = 0; i < colony->ways.near_counts[building - colony->buildings]; i++)
            worked[colony->ways.near_nodes[building - colony->buildings][i]]++;
    Area chosen = {0};
    for (int32_t tile = 0; tile < COLONY_TILES; tile++) {
        Area site = {tile % COLONY_SIZE, tile / COLONY_SIZE, kind->width, kind->height};
        int32_t score = suits(colony, site) ? merit(colony, kind, site, worked) : INT32_MIN;
        chosen = score > best ? site : chosen;
        best = MAX(best, score);
    }
    return chosen;
}

static Status build(Arena *arena, Colony *colony, const char *id)
{
    int32_t slot = rules_building_kind(&colony->rules, id);
    if (slot == NONE)
        return refusal(arena, "unknown_building", "the town needs the building \"%s\", which this config lacks", id);
    Area chosen = town_site(colony, &colony->rules.buildings[slot]);
    return apply(arena, colony, "build", V_MAP({"kind", v_text(id)}, {"x", v_int(chosen.x)}, {"y", v_int(chosen.y)}));
}

Status town_build(Arena *arena, Colony *colony)
{
    TRY(set_stock(arena, colony, PLENTY));
    TRY(apply(arena, colony, "xp",
              V_MAP({"amount", v_int(colony->rules.levels[MAX(colony->rules.level_count - 1, 0)])})));
    while (colony->tier + 1 < colony->rules.tier_count)
        TRY(apply(arena, colony, "upgrade", V_EMPTY_MAP));
    TRY(lay_streets(arena, colony));
    for (size_t i = 0; i < COUNT_OF(PLAN); i++)
        for (int built = 0; built < PLAN[i].count; built++)
            TRY(build(arena, colony, PLAN[i].kind));
    for (int built = 0; built < CAMPS; built++)
        TRY(build(arena, colony, "camp"));
    for (int i = 1; i <= COLONISTS; i++)
        TRY(apply(arena, colony, "recruit", V_MAP({"name", v_text(arena_format(arena, "Settler %d", i))})));
    return set_stock(arena, colony, colony->capacity / 4);
}
