#include "game/colony/sim/works.h"

#include "game/colony/sim/belts.h"
#include "game/colony/sim/site.h"
#include "game/colony/sim/stock.h"
#include "game/colony/sim/walls.h"

static int32_t count_depots(const Colony *colony)
{
    int32_t count = 0;
    EACH_DEPOT(const Depot, depot, colony)
    count++;
    return count;
}

Status works_build(Arena *arena, Colony *colony, Value input)
{
    int32_t slot = rules_building_kind(colony->rules, value_text(input, "kind"));
    TRY(site_check_kind(arena, colony, slot, slot != NONE && !colony->rules->buildings[slot].laid));
    const BuildingKind *kind = &colony->rules->buildings[slot];
    Area site = site_area_in(input, kind->width, kind->height);
    Building *building = colony->buildings;
    while (building < colony->buildings + MAX_BUILDINGS && building->stands)
        building++;
    if (building == colony->buildings + MAX_BUILDINGS)
        return refusal_with(arena, "too_many_buildings", "A colony can have at most {most} buildings.",
                            V_MAP({"most", v_int(MAX_BUILDINGS)}));
    if (kind->carries && count_depots(colony) == MAX_DEPOTS)
        return refusal_with(arena, "too_many_depots", "A colony can have at most {most} depots.",
                            V_MAP({"most", v_int(MAX_DEPOTS)}));
    if (!colony_is_free(colony, site))
        return site_refuse_blocked(arena);
    TRY(stock_add_cost(arena, colony, kind->cost, -100));
    TRY(site_lift_roads(arena, colony, site, &(bool){false}));
    *building = (Building){.stands = true,
                           .kind = (uint8_t)slot,
                           .x = (uint8_t)site.x,
                           .y = (uint8_t)site.y,
                           .width = (uint8_t)site.width,
                           .height = (uint8_t)site.height};
    colony->building_slots = MAX(colony->building_slots, (int32_t)(building - colony->buildings) + 1);
    if (colony_count_buildings(colony, slot) > colony->most_built[slot]) {
        colony->most_built[slot]++;
        stock_gain_xp(colony, kind->xp);
    }
    return OK;
}

Status works_pave(Arena *arena, Colony *colony, Value input)
{
    int32_t road = rules_building_kind(colony->rules, ROAD), count = 0;
    TRY(site_check_kind(arena, colony, road, true));
    EACH_ITEM (place, value_get(input, "tiles")) {
        Area site = site_area_in(*place, 1, 1);
        int32_t tile = tile_of(site.x, site.y);
        if (!area_is_on_map(site) || has_road(colony, tile) || is_built_on(colony, tile) || has_node(colony, tile) ||
            is_walled(colony, tile))
            continue;
        tile_set_put(colony->roads, tile, true);
        count++;
    }
    return count ? stock_add_cost(arena, colony, colony->rules->buildings[road].cost, -100 * count)
                 : site_refuse_blocked(arena);
}

/* A belt goes whole, when any tile of it is in the area or either of its ends has gone. */
static Status lift_belts(Arena *arena, Colony *colony, Area area, bool *found)
{
    EACH_BELT(Belt, belt, colony)
    {
        bool goes = !colony->buildings[belt->from].stands || !colony->buildings[belt->to].stands;
        for (int32_t i = 0; i < belt->length; i++) {
            int32_t across = belt->tiles[i] % COLONY_SIZE - area.x, down = belt->tiles[i] / COLONY_SIZE - area.y;
            goes |= across >= 0 && across < area.width && down >= 0 && down < area.height;
        }
        *found |= goes;
        if (goes)
            TRY(belts_remove(arena, colony, belt));
    }
    return OK;
}

/* Of one tile, it takes only what is on top. */
Status works_demolish(Arena *arena, Colony *colony, Value input)
{
    Area area = site_area_in(input, (int32_t)value_int(input, "width"), (int32_t)value_int(input, "height"));
    bool found = false;
    TRY(site_check_peace(arena, colony));
    area.width = MIN(area.width, COLONY_SIZE - area.x);
    area.height = MIN(area.height, COLONY_SIZE - area.y);
    for (int32_t i = 0; i < area.width * area.height; i++) {
        int32_t slot = building_slot_at(colony, tile_of(area.x + i % area.width, area.y + i / area.width));
        if (slot <= 0)
            continue;
        Building *building = &colony->buildings[slot];
        TRY(stock_add_cost(arena, colony, kind_of(colony, building)->cost,
                           colony->rules->refund_percent / (building->damaged ? 2 : 1)));
        *building = (Building){0};
        found = true;
    }
    bool is_wide = area.width * area.height > 1;
    TRY(lift_belts(arena, colony, area, &found));
    if (is_wide || !found)
        TRY(walls_lift(arena, colony, area, &found));
    if (is_wide || !found)
        TRY(site_lift_roads(arena, colony, area, &found));
    return found ? OK : refusal(arena, "nothing_there", "There is nothing there that can be taken down.");
}

Status works_repair(Arena *arena, Colony *colony, Value input)
{
    Building *building = (Building *)colony_building_at(colony, value_int(input, "x"), value_int(input, "y"));
    TRY(site_check_peace(arena, colony));
    Area site = site_area_in(input, 1, 1);
    if (area_is_on_map(site) && colony->walls[tile_of(site.x, site.y)] & WALL_BROKEN)
        return walls_mend(arena, colony);
    if (!building || !building->damaged)
        return refusal(arena, "not_damaged", "Nothing there needs repair.");
    building->damaged = false;
    return stock_add_cost(arena, colony, kind_of(colony, building)->cost, -colony->rules->repair_percent);
}

Status works_upgrade(Arena *arena, Colony *colony, Value input)
{
    if (colony->tier + 1 >= colony->rules->tier_count)
        return refusal(arena, "fully_upgraded", "The Mill is as large as it gets.");
    const MillTier *tier = &colony->rules->tiers[++colony->tier];
    TRY(site_check_level(arena, colony, tier->level));
    stock_derive(colony);
    return stock_add_cost(arena, colony, tier->cost, -100);
}
