#include "game/colony/sim/city.h"

#include "game/colony/sim/ways.h"

enum { COLONISTS = 50, WALL_RADIUS = 13, SETTLERS_PER_QUIRK = 2 };

static const struct {
    const char *kind;
    int count;
} PLAN[] = {{"guildhall", 1}, {"ballista", 1},   {"watchtower", 3}, {"smelter", 1}, {"toolsmith", 1},
            {"sawmill", 1},   {"bakery", 1},     {"weaver", 3},     {"tailor", 3},  {"pasture", 5},
            {"farm", 1},      {"greenhouse", 2}, {"ice_hut", 8},    {"market", 1},  {"tavern", 1},
            {"smithy", 1},    {"manor", 6},      {"house", 1},      {"camp", 3}};

static const char *const BELTS[][2] = {
    {"smelter", "toolsmith"}, {"pasture", "weaver"}, {"weaver", "tailor"}, {"camp", "sawmill"}, {"greenhouse", MILL}};

static const struct {
    const char *resource, *side;
} ORDERS[] = {{"planks", "sell_above"}, {"stone", "sell_above"}, {"cloth", "sell_above"}, {"coats", "sell_above"},
              {"tools", "sell_above"},  {"iron", "buy_below"},   {"food", "buy_below"}};

/* The newest of that kind, which must stand. */
static const Building *find_building(const Colony *colony, const char *id)
{
    const Building *found = colony->buildings;
    EACH_BUILDING (const Building, building, colony)
        found = building->kind == rules_building_kind(colony->rules, id) ? building : found;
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

/* Nothing is laid if the whole way is road already. */
static Status pave_to_mill(Preset *preset, const Building *from)
{
    Status status =
        preset_apply(preset, "pave", V_MAP({"tiles", preset_line(preset->arena, preset->colony, from, NULL)}));
    return status_is(status, "blocked") ? OK : status;
}

static Status build_outpost(Preset *preset)
{
    const Colony *colony = preset->colony;
    TRY(build_outside(preset, "mine", NULL));
    const Building *mine = find_building(colony, "mine");
    TRY(build_outside(preset, "depot", mine));
    return pave_to_mill(preset, find_building(colony, "depot"));
}

static Status pave_to_workplaces(Preset *preset)
{
    const Colony *colony = preset->colony;
    for (int32_t i = 0; i < colony->ways.workplace_count; i++)
        TRY(pave_to_mill(preset, &colony->buildings[colony->ways.workplaces[i]]));
    return OK;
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
            value_push(preset->arena, has_road(colony, tile) || is_belted(colony, tile) ? &gates : &walls,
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
            preset_line(preset->arena, colony, find_building(colony, BELTS[i][0]), find_building(colony, BELTS[i][1]));
        Status status = preset_apply(preset, "belt", V_MAP({"kind", v_text("conveyor")}, {"tiles", line}));
        if (!status_is(status, "bad_belt") && !status_is(status, "belt_too_long") && !status_is(status, "belt_goods"))
            TRY(status);
    }
    return OK;
}

static Status settle(Preset *preset)
{
    const Colony *colony = preset->colony;
    const Rules *rules = colony->rules;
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
    TRY(pave_to_workplaces(preset));
    TRY(lay_belts(preset));
    TRY(build_wall(preset));
    TRY(settle(preset));
    return preset_finish(preset);
}
