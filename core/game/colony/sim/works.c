#include "game/colony/sim/works.h"

#include "game/colony/sim/stock.h"

static Status check_peace(Arena *arena, const Colony *colony)
{
    return colony->battle.goblin_count ? refusal(arena, "under_attack", "That must wait until the raid is over.") : OK;
}

static Status check_level(Arena *arena, const Colony *colony, int32_t level)
{
    return colony->level < level
               ? refusal_with(arena, "locked", "That needs level {level}.", V_MAP({"level", v_int(level)}))
               : OK;
}

static Status check_kind(Arena *arena, const Colony *colony, int32_t kind)
{
    TRY(check_peace(arena, colony));
    if (kind == NONE || !colony->rules.buildings[kind].placeable)
        return refusal(arena, "unknown_building", "That cannot be built.");
    return check_level(arena, colony, colony->rules.buildings[kind].level);
}

static Status refuse_blocked(Arena *arena)
{
    return refusal(arena, "blocked", "There is no room for that there.");
}

static Area area_in(Value input, int32_t width, int32_t height)
{
    return (Area){(int32_t)value_int(input, "x"), (int32_t)value_int(input, "y"), width, height};
}

/* Sets `*found` if there was any. */
static Status lift_roads(Arena *arena, Colony *colony, Area area, bool *found)
{
    int32_t road = rules_building_kind(&colony->rules, ROAD), count = 0;
    for (int32_t i = 0; i < area.width * area.height; i++) {
        bool *tile = &colony->roads[tile_of(area.x + i % area.width, area.y + i / area.width)];
        count += *tile;
        *tile = false;
    }
    *found |= count > 0;
    return count && road != NONE
               ? stock_add_cost(arena, colony, colony->rules.buildings[road].cost, count * colony->rules.refund_percent)
               : OK;
}

Status works_build(Arena *arena, Colony *colony, Value input)
{
    int32_t slot = rules_building_kind(&colony->rules, value_text(input, "kind"));
    TRY(check_kind(arena, colony, slot));
    const BuildingKind *kind = &colony->rules.buildings[slot];
    Area site = area_in(input, kind->width, kind->height);
    Building *building = colony->buildings;
    while (building < colony->buildings + MAX_BUILDINGS && building->stands)
        building++;
    if (building == colony->buildings + MAX_BUILDINGS)
        return refusal_with(arena, "too_many_buildings", "A colony can have at most {most} buildings.",
                            V_MAP({"most", v_int(MAX_BUILDINGS)}));
    if (!colony_is_free(colony, site))
        return refuse_blocked(arena);
    TRY(stock_add_cost(arena, colony, kind->cost, -100));
    TRY(lift_roads(arena, colony, site, &(bool){false}));
    *building = (Building){.stands = true,
                           .kind = (uint8_t)slot,
                           .x = (uint8_t)site.x,
                           .y = (uint8_t)site.y,
                           .width = (uint8_t)site.width,
                           .height = (uint8_t)site.height};
    if (colony_count_buildings(colony, slot) > colony->most_built[slot]) {
        colony->most_built[slot]++;
        stock_gain_xp(colony, kind->xp);
    }
    return OK;
}

Status works_pave(Arena *arena, Colony *colony, Value input)
{
    int32_t road = rules_building_kind(&colony->rules, ROAD), count = 0;
    TRY(check_kind(arena, colony, road));
    EACH_ITEM (place, value_get(input, "tiles")) {
        Area site = area_in(*place, 1, 1);
        int32_t tile = tile_of(site.x, site.y);
        if (!area_is_on_map(site) || colony->roads[tile] ||
            (tile != colony->ways.door && !colony_is_free(colony, site)))
            continue;
        colony->roads[tile] = true;
        count++;
    }
    return count ? stock_add_cost(arena, colony, colony->rules.buildings[road].cost, -100 * count)
                 : refuse_blocked(arena);
}

Status works_demolish(Arena *arena, Colony *colony, Value input)
{
    Area area = area_in(input, (int32_t)value_int(input, "width"), (int32_t)value_int(input, "height"));
    bool found = false;
    TRY(check_peace(arena, colony));
    area.width = MIN(area.width, COLONY_SIZE - area.x);
    area.height = MIN(area.height, COLONY_SIZE - area.y);
    TRY(lift_roads(arena, colony, area, &found));
    for (int32_t i = 0; i < area.width * area.height; i++) {
        int16_t slot = colony->ways.building_at[tile_of(area.x + i % area.width, area.y + i / area.width)];
        if (slot <= 0 || !colony->buildings[slot].stands)
            continue;
        Building *building = &colony->buildings[slot];
        TRY(stock_add_cost(arena, colony, kind_of(colony, building)->cost,
                           colony->rules.refund_percent / (building->damaged ? 2 : 1)));
        *building = (Building){0};
        found = true;
    }
    return found ? OK : refusal(arena, "nothing_there", "There is nothing there that can be taken down.");
}

Status works_repair(Arena *arena, Colony *colony, Value input)
{
    Building *building = (Building *)colony_building_at(colony, value_int(input, "x"), value_int(input, "y"));
    TRY(check_peace(arena, colony));
    if (!building || !building->damaged)
        return refusal(arena, "not_damaged", "Nothing there needs repair.");
    building->damaged = false;
    return stock_add_cost(arena, colony, kind_of(colony, building)->cost, -colony->rules.repair_percent);
}

Status works_upgrade(Arena *arena, Colony *colony, Value input)
{
    if (colony->tier + 1 >= colony->rules.tier_count)
        return refusal(arena, "fully_upgraded", "The Mill is as large as it gets.");
    const MillTier *tier = &colony->rules.tiers[++colony->tier];
    TRY(check_level(arena, colony, tier->level));
    colony->capacity = tier->capacity;
    return stock_add_cost(arena, colony, tier->cost, -100);
}
