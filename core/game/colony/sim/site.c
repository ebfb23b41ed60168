#include "game/colony/sim/site.h"

#include "game/colony/sim/stock.h"

Status site_check_peace(Arena *arena, const Colony *colony)
{
    return colony->battle->goblin_count ? refusal(arena, "under_attack", "That must wait until the raid is over.") : OK;
}

Status site_check_level(Arena *arena, const Colony *colony, int32_t level)
{
    return colony->level < level
               ? refusal_with(arena, "locked", "That needs level {level}.", V_MAP({"level", v_int(level)}))
               : OK;
}

Status site_check_kind(Arena *arena, const Colony *colony, int32_t kind, bool suits)
{
    TRY(site_check_peace(arena, colony));
    if (kind == NONE || !suits || !colony->rules->buildings[kind].placeable)
        return refusal(arena, "unknown_building", "That cannot be built.");
    return site_check_level(arena, colony, colony->rules->buildings[kind].level);
}

Status site_refuse_blocked(Arena *arena)
{
    return refusal(arena, "blocked", "There is no room for that there.");
}

Area site_area_in(Value input, int32_t width, int32_t height)
{
    return (Area){(int32_t)value_int(input, "x"), (int32_t)value_int(input, "y"), width, height};
}

Status site_lift_roads(Arena *arena, Colony *colony, Area area, bool *found)
{
    int32_t road = rules_building_kind(colony->rules, ROAD), count = 0;
    for (int32_t i = 0; i < area.width * area.height; i++) {
        int32_t tile = tile_of(area.x + i % area.width, area.y + i / area.width);
        count += has_road(colony, tile);
        tile_set_put(colony->roads, tile, false);
    }
    *found |= count > 0;
    return count && road != NONE ? stock_add_cost(arena, colony, colony->rules->buildings[road].cost,
                                                  count * colony->rules->refund_percent)
                                 : OK;
}
