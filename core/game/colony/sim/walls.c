#include "game/colony/sim/walls.h"

#include "game/colony/sim/site.h"
#include "game/colony/sim/stock.h"

Status walls_lift(Arena *arena, Colony *colony, Area area, bool *found)
{
    for (int32_t i = 0; i < area.width * area.height; i++) {
        int32_t tile = tile_of(area.x + i % area.width, area.y + i / area.width);
        if (!colony->walls[tile])
            continue;
        TRY(stock_add_cost(arena, colony, wall_kind(colony, tile)->cost,
                           colony->rules->refund_percent / (colony->walls[tile] & WALL_BROKEN ? 2 : 1)));
        colony->walls[tile] = 0;
        *found = true;
    }
    return OK;
}

/* A wall may run through a grove, since no node can be cleared away. It leaves gates and belts as they are. A gate may
 * take a wall's place, and lets a road or a belt through. */
static bool has_room(const Colony *colony, int32_t tile, int32_t kind)
{
    const BuildingKind *there = wall_kind(colony, tile), *wanted = &colony->rules->buildings[kind];
    if (is_built_on(colony, tile) || tile == colony->ways.door || there == wanted)
        return false;
    return wanted->laid == LAID_GATE || (!is_belted(colony, tile) && (!there || there->laid != LAID_GATE));
}

Status walls_lay(Arena *arena, Colony *colony, Value input)
{
    int32_t kind = rules_building_kind(colony->rules, value_text(input, "kind")), count = 0;
    Laid laid = kind == NONE ? NOT_LAID : colony->rules->buildings[kind].laid;
    TRY(site_check_kind(arena, colony, kind, laid == LAID_WALL || laid == LAID_GATE));
    EACH_ITEM (place, value_get(input, "tiles")) {
        Area site = site_area_in(*place, 1, 1);
        if (!area_is_on_map(site) || !has_room(colony, tile_of(site.x, site.y), kind))
            continue;
        TRY(walls_lift(arena, colony, site, &(bool){false}));
        if (laid == LAID_WALL)
            TRY(site_lift_roads(arena, colony, site, &(bool){false}));
        colony->walls[tile_of(site.x, site.y)] = (Wall)(kind + 1);
        count++;
    }
    return count ? stock_add_cost(arena, colony, colony->rules->buildings[kind].cost, -100 * count)
                 : site_refuse_blocked(arena);
}

int32_t walls_mending_cost(const Colony *colony, int32_t cost[MAX_RESOURCES])
{
    int64_t whole[MAX_RESOURCES] = {0};
    int32_t count = 0;
    Wall any = 0;
    for (int32_t tile = 0; tile < COLONY_TILES; tile++)
        any |= colony->walls[tile];
    for (int32_t tile = 0; any & WALL_BROKEN && tile < COLONY_TILES; tile++) {
        if (!(colony->walls[tile] & WALL_BROKEN))
            continue;
        count++;
        for (int32_t i = 0; i < MAX_RESOURCES; i++)
            whole[i] += wall_kind(colony, tile)->cost[i];
    }
    for (int32_t i = 0; i < MAX_RESOURCES; i++)
        cost[i] = (int32_t)MIN(whole[i] * colony->rules->repair_percent / 100, MAX_STOCK);
    return count;
}

Status walls_mend(Arena *arena, Colony *colony)
{
    int32_t cost[MAX_RESOURCES];
    walls_mending_cost(colony, cost);
    for (int32_t tile = 0; tile < COLONY_TILES; tile++)
        colony->walls[tile] &= (Wall)~WALL_BROKEN;
    return stock_add_cost(arena, colony, cost, -100);
}
