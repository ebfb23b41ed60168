#include "game/colony/sim/city.h"

#include "game/colony/sim/ways.h"

enum { COLONISTS = 52, WALL_RADIUS = 13, SETTLERS_PER_QUIRK = 2 };

static const struct {
    const char *kind;
    int count;
} PLAN[] = {{"guildhall", 1}, {"ballista", 1},   {"watchtower", 2}, {"smelter", 3}, {"toolsmith", 2},
            {"sawmill", 1},   {"bakery", 2},     {"weaver", 2},     {"tailor", 2},  {"pasture", 2},
            {"farm", 3},      {"greenhouse", 1}, {"ice_hut", 2},    {"market", 1},  {"tavern", 1},
            {"smithy", 1},    {"manor", 6},      {"house", 2},      {"camp", 2}};

static const char *const BELTS[][2] = {{"smelter", "toolsmith"}, {"pasture", "weaver"}, {"weaver", "tailor"},
                                       {"farm", "bakery"},       {"camp", "sawmill"},   {"greenhouse", MILL}};

static const struct {
    const char *resource, *side;
} ORDERS[] = {{"planks", "sell_above"}, {"stone", "sell_above"}, {"cloth", "sell_above"}, {"coats", "sell_above"},
              {"tools", "sell_above"},  {"iron", "buy_below"},   {"food", "buy_below"}};

static bool is_clear(const Colony *colony, int32_t tile, bool for_belt)
{
    return colony->ways.building_at[tile] == NONE && colony->ways.node_at[tile] == NONE && !is_walled(colony, tile) &&
           !(for_belt && is_belted(colony, tile));
}

/* Breadth first over clear tiles that share a side, from beside one building to beside the other, or to the door for
 * NULL. Gives the tiles in order, or none. */
static Value find_line(Arena *arena, const Colony *colony, const Building *from, const Building *to)
{
    int16_t next[COLONY_TILES], queue[COLONY_TILES];
    int32_t count = 0;
    for (int32_t tile = 0; tile < COLONY_TILES; tile++) {
        bool is_end = to ? colony->ways.building_at[tile] == to - colony->buildings : tile == colony->ways.door;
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

/* The newest of that kind, which must stand. */
static const Building *find_building(const Colony *colony, const char *id)
{
    const Building *found = colony->buildings;
    EACH_BUILDING (const Building, building, colony)
        found = building->kind == rules_building_kind(&colony->rules, id) ? building : found;
    return found;
}

/* Builds where most of the nodes that it gathers are in range, or else nearest to `near`. */
static Status build_outside(Preset *preset, const char *id, const Building *near)
{
    const Colony *colony = preset->colony;
    const BuildingKind *kind;
    TRY(preset_find_kind(preset->arena, colony, id, &kind));
    Area chosen = {0};
    int32_t best = INT32_MIN;
    for (int32_t tile = 0; tile < COLONY_TILES; tile++) {
        Area site = {tile % COLONY_SIZE, tile / COLONY_SIZE, kind->width, kind->height};
        int32_t score = near ? -ways_square_gap(tile, tile_of(near->x, near->y)) : 0;
        for (const Node *node = colony->nodes; !near && node < colony->nodes + colony->node_count; node++)
            score +=
                kind->gathers >> node->kind & 1 ? MAX(25 - ways_square_gap(tile, tile_of(node->x, node->y)), 0) : 0;
        if (score <= best || !preset_suits(colony, site))
            continue;
        chosen = site;
        best = score;
    }
    return preset_build_at(preset, kind, chosen);
}

static Status build_outpost(Preset *preset)
{
    const Colony *colony = preset->colony;
    TRY(build_outside(preset, "mine", NULL));
    const Building *mine = find_building(colony, "mine");
    TRY(build_outside(preset, "depot", mine));
    TRY(preset_apply(preset, "pave",
                     V_MAP({"tiles", find_line(preset->arena, colony, find_building(colony, "depot"), NULL)})));
    return build_outside(preset, "mine", mine);
}

/* A square round the Mill, with a gate wherever a road or a belt crosses it. */
static Status build_wall(Preset *preset)
{
    const Colony *colony = preset->colony;
    Value walls = V_EMPTY_LIST, gates = V_EMPTY_LIST;
    for (int32_t tile = 0; tile < COLONY_TILES; tile++) {
        int32_t across = abs(tile % COLONY_SIZE - colony->ways.door % COLONY_SIZE),
                down = abs(tile / COLONY_SIZE - colony->ways.door / COLONY_SIZE);
        if (MAX(across, down) == WALL_RADIUS)
            value_push(preset->arena, colony->roads[tile] || is_belted(colony, tile) ? &gates : &walls,
                       preset_place(preset->arena, tile));
    }
    TRY(preset_apply(preset, "wall", V_MAP({"kind", v_text("wall")}, {"tiles", walls})));
    return preset_apply(preset, "wall", V_MAP({"kind", v_text("gate")}, {"tiles", gates}));
}

/* A belt that this map has no room for is left out. */
static Status lay_belts(Preset *preset)
{
    const Colony *colony = preset->colony;
    for (size_t i = 0; i < COUNT_OF(BELTS); i++) {
        Value line =
            find_line(preset->arena, colony, find_building(colony, BELTS[i][0]), find_building(colony, BELTS[i][1]));
        Status status = preset_apply(preset, "belt", V_MAP({"kind", v_text("conveyor")}, {"tiles", line}));
        if (!status_is(status, "bad_belt") && !status_is(status, "belt_too_long") && !status_is(status, "belt_goods"))
            TRY(status);
    }
    return OK;
}

static Status settle(Preset *preset)
{
    const Colony *colony = preset->colony;
    const Rules *rules = &colony->rules;
    for (int i = 0; i < COLONISTS; i++) {
        Value quirk = V_LIST(v_text(rules->quirks[i / SETTLERS_PER_QUIRK % MAX_QUIRKS].id));
        TRY(preset_apply(preset, "recruit",
                         V_MAP({"name", v_text(arena_format(preset->arena, "Citizen %d", i + 1))},
                               {"traits", i / SETTLERS_PER_QUIRK < rules->quirk_count ? quirk : V_NULL})));
    }
    for (size_t i = 0; i < COUNT_OF(ORDERS); i++)
        TRY(preset_apply(
            preset, "standing_order",
            V_MAP({"resource", v_text(ORDERS[i].resource)}, {ORDERS[i].side, v_int(colony->capacity / 2)})));
    return OK;
}

Status city_build(Preset *preset)
{
    TRY(preset_begin(preset));
    TRY(build_outpost(preset));
    for (size_t i = 0; i < COUNT_OF(PLAN); i++)
        TRY(preset_build(preset, PLAN[i].kind, PLAN[i].count));
    TRY(lay_belts(preset));
    TRY(build_wall(preset));
    TRY(settle(preset));
    return preset_finish(preset);
}
