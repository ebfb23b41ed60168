#include "game/colony/sim/preset.h"

#include "game/colony/sim/inputs.h"
#include "game/colony/sim/ways.h"

enum { PLENTY = 1000000, STREET_TILES = 22, FURTHEST_NODE = 480 };

Status preset_apply(Preset *preset, const char *type, Value input)
{
    value_add(preset->arena, &input, "type", v_text(type));
    preset->colony->news_count = 0;
    TRY(colony_apply(preset->arena, preset->colony, input));
    preset->inputs.type = VALUE_LIST;
    value_push(preset->arena, &preset->inputs, value_copy(preset->arena, input));
    return OK;
}

static Status set_stock(Preset *preset, int32_t resource, int32_t amount)
{
    const Colony *colony = preset->colony;
    Value id = v_text(colony->rules->resources[resource].id);
    return preset_apply(preset, "stock",
                        V_MAP({"resource", id}, {"amount", v_int(amount - colony->resources[resource].stock)}));
}

static Status order(Preset *preset, int32_t resource)
{
    const Colony *colony = preset->colony;
    Value id = v_text(colony->rules->resources[resource].id);
    return colony->rules->resources[resource].is_coin
               ? OK
               : preset_apply(preset, "order", V_MAP({"resource", id}, {"on", v_bool(true)}));
}

static Status lay_streets(Preset *preset)
{
    const Colony *colony = preset->colony;
    int32_t x = colony->ways.door % COLONY_SIZE, y = colony->ways.door / COLONY_SIZE;
    Value tiles = V_EMPTY_LIST;
    for (int32_t along = -STREET_TILES; along <= STREET_TILES; along++) {
        const Area places[] = {
            {x + along, y}, {along < 0 ? x + 2 : x, y + along}, {x + along, y + along}, {x + along, y - along}};
        for (size_t i = 0; i < COUNT_OF(places); i++)
            value_push(preset->arena, &tiles,
                       value_copy(preset->arena, V_MAP({"x", v_int(places[i].x)}, {"y", v_int(places[i].y)})));
    }
    return preset_apply(preset, "pave", V_MAP({"tiles", tiles}));
}

Status preset_begin(Preset *preset)
{
    const Colony *colony = preset->colony;
    for (int32_t i = 0; i < colony->rules->resource_count; i++) {
        TRY(set_stock(preset, i, PLENTY));
        TRY(order(preset, i));
    }
    TRY(preset_apply(preset, "xp",
                     V_MAP({"amount", v_int(colony->rules->levels[MAX(colony->rules->level_count - 1, 0)])})));
    while (colony->tier + 1 < colony->rules->tier_count)
        TRY(preset_apply(preset, "upgrade", V_EMPTY_MAP));
    return lay_streets(preset);
}

bool preset_suits(const Colony *colony, Area site)
{
    bool fits = colony_is_free(colony, site) && ways_is_reachable(colony, tile_of(site.x, site.y));
    for (int32_t y = site.y - 1; fits && y <= site.y + site.height; y++)
        for (int32_t x = site.x - 1; fits && x <= site.x + site.width; x++)
            fits = !colony_building_at(colony, x, y) && (x < site.x || y < site.y || x == site.x + site.width ||
                                                         y == site.y + site.height || !has_road(colony, tile_of(x, y)));
    return fits;
}

/* A camp wants nodes that few others work, and none that is a long walk. */
static void appraise_nodes(const Colony *colony, int32_t worth[MAX_NODES])
{
    int32_t worked[MAX_NODES] = {0};
    for (const NearNode *near = colony->ways.near; near < colony->ways.near + colony->ways.near_count; near++)
        worked[near->slot]++;
    for (int32_t i = 0; i < colony->node_count; i++) {
        int32_t stand = ways_stand_beside(colony, ways_from_door(), area_of_node(&colony->nodes[i]));
        if (stand != NONE)
            worth[i] =
                ways_distance(colony, ways_from_door(), stand) > FURTHEST_NODE ? -300 : 100 / (1 + 2 * worked[i]);
    }
}

/* Anything wants to be near the Mill. */
static int32_t merit(const Colony *colony, const BuildingKind *kind, Area site, const int32_t worth[MAX_NODES])
{
    int32_t score = -ways_distance(colony, ways_from_door(), tile_of(site.x, site.y));
    for (int32_t i = 0; kind->gathers && i < colony->node_count; i++) {
        const Node *node = &colony->nodes[i];
        bool near = node->x >= site.x - kind->range && node->x < site.x + site.width + kind->range &&
                    node->y >= site.y - kind->range && node->y < site.y + site.height + kind->range;
        score += near && kind->gathers >> node->kind & 1 ? worth[i] : 0;
    }
    return score;
}

Area preset_site(const Colony *colony, const BuildingKind *kind)
{
    int32_t worth[MAX_NODES] = {0}, best = INT32_MIN;
    appraise_nodes(colony, worth);
    Area chosen = {0};
    for (int32_t tile = 0; tile < COLONY_TILES; tile++) {
        Area site = {tile % COLONY_SIZE, tile / COLONY_SIZE, kind->width, kind->height};
        int32_t score = preset_suits(colony, site) ? merit(colony, kind, site, worth) : INT32_MIN;
        chosen = score > best ? site : chosen;
        best = MAX(best, score);
    }
    return chosen;
}

Status preset_find_kind(Arena *arena, const Colony *colony, const char *id, const BuildingKind **kind)
{
    int32_t slot = rules_building_kind(colony->rules, id);
    *kind = &colony->rules->buildings[MAX(slot, 0)];
    return slot == NONE
               ? refusal(arena, "unknown_building", "the preset needs the building \"%s\", which this config lacks", id)
               : OK;
}

Status preset_build_at(Preset *preset, const BuildingKind *kind, Area site)
{
    return preset_apply(preset, "build", V_MAP({"kind", v_text(kind->id)}, {"x", v_int(site.x)}, {"y", v_int(site.y)}));
}

Status preset_build(Preset *preset, const char *id, int count)
{
    const Colony *colony = preset->colony;
    const BuildingKind *kind;
    TRY(preset_find_kind(preset->arena, colony, id, &kind));
    for (int built = 0; built < count; built++)
        TRY(preset_build_at(preset, kind, preset_site(colony, kind)));
    return OK;
}

Status preset_finish(Preset *preset)
{
    const Colony *colony = preset->colony;
    bool is_made[MAX_RESOURCES] = {false};
    EACH_BUILDING (const Building, building, colony) {
        const BuildingKind *kind = kind_of(colony, building);
        is_made[kind->output.resource] |= kind->output.amount > 0;
        for (int32_t node = 0; node < colony->rules->node_kind_count; node++)
            is_made[colony->rules->nodes[node].resource] |= kind->gathers >> node & 1;
    }
    for (int32_t i = 0; i < colony->rules->resource_count; i++) {
        TRY(set_stock(preset, i, is_made[i] ? colony->capacity / 4 : 0));
        TRY(order(preset, i));
    }
    return OK;
}

static bool is_clear(const Colony *colony, int32_t tile, bool for_belt)
{
    return !is_built_on(colony, tile) && !has_node(colony, tile) && !is_walled(colony, tile) &&
           !(for_belt && is_belted(colony, tile));
}

/* Breadth first, from the end. */
Value preset_line(Arena *arena, const Colony *colony, const Building *from, const Building *to)
{
    int16_t next[COLONY_TILES], queue[COLONY_TILES];
    int32_t count = 0;
    for (int32_t tile = 0; tile < COLONY_TILES; tile++) {
        bool is_end = to ? building_slot_at(colony, tile) == to - colony->buildings : tile == colony->ways.door;
        next[tile] = (int16_t)(is_end ? tile : NONE);
        queue[count] = (int16_t)tile;
        count += is_end;
    }
    Value line = V_EMPTY_LIST;
    for (int32_t i = 0; i < count * 4; i++) {
        int32_t tile = queue[i / 4], x = tile % COLONY_SIZE + (i % 4 == 0) - (i % 4 == 1),
                y = tile / COLONY_SIZE + (i % 4 == 2) - (i % 4 == 3);
        if (!area_is_on_map((Area){x, y, 1, 1}) || next[tile_of(x, y)] != NONE)
            continue;
        next[tile_of(x, y)] = (int16_t)tile;
        if (is_clear(colony, tile_of(x, y), to))
            queue[count++] = (int16_t)tile_of(x, y);
        if (colony_building_at(colony, x, y) != from)
            continue;
        for (tile = tile_of(x, y); next[tile] != tile; tile = next[tile])
            value_push(arena, &line, preset_place(arena, tile));
        value_push(arena, &line, preset_place(arena, tile));
        break;
    }
    return line;
}
