#include "game/colony/sim/state.h"

bool area_is_on_map(Area area)
{
    return area.x >= 0 && area.y >= 0 && area.x <= COLONY_SIZE - area.width && area.y <= COLONY_SIZE - area.height;
}

bool colony_is_free(const Colony *colony, Area area)
{
    bool is_free = area_is_on_map(area);
    for (int32_t i = 0; is_free && i < area.width * area.height; i++) {
        int32_t tile = tile_of(area.x + i % area.width, area.y + i / area.width);
        is_free = !is_built_on(colony, tile) && !has_node(colony, tile) && tile != colony->ways.door &&
                  !colony->walls[tile] && !is_belted(colony, tile);
    }
    return is_free;
}

int32_t building_slot_at(const Colony *colony, int32_t tile)
{
    int32_t x = tile % COLONY_SIZE, y = tile / COLONY_SIZE;
    if (!is_built_on(colony, tile))
        return NONE;
    EACH_BUILDING (const Building, each, colony)
        if (x >= each->x && x < each->x + each->width && y >= each->y && y < each->y + each->height)
            return (int32_t)(each - colony->buildings);
    return NONE;
}

int32_t node_slot_at(const Colony *colony, int32_t tile)
{
    for (int32_t slot = 0; has_node(colony, tile) && slot < colony->node_count; slot++)
        if (tile_of(colony->nodes[slot].x, colony->nodes[slot].y) == tile)
            return slot;
    return NONE;
}

const Building *colony_building_at(const Colony *colony, int64_t x, int64_t y)
{
    if (x < 0 || y < 0 || x >= COLONY_SIZE || y >= COLONY_SIZE)
        return NULL;
    int32_t slot = building_slot_at(colony, tile_of((int32_t)x, (int32_t)y));
    return slot == NONE ? NULL : &colony->buildings[slot];
}

const Colonist *colony_colonist(const Colony *colony, int64_t id)
{
    EACH_COLONIST (const Colonist, colonist, colony)
        if (colonist->id == id)
            return colonist;
    return NULL;
}

int32_t colony_population(const Colony *colony)
{
    int32_t count = 0;
    EACH_COLONIST (const Colonist, colonist, colony)
        count++;
    return count;
}

int32_t colony_count_buildings(const Colony *colony, int32_t kind)
{
    int32_t count = 0;
    EACH_BUILDING (const Building, building, colony)
        count += kind == NONE || building->kind == kind;
    return count;
}

int32_t colony_beds(const Colony *colony)
{
    int32_t beds = 0;
    EACH_BUILDING (const Building, building, colony)
        beds += kind_of(colony, building)->beds / (building->damaged ? 2 : 1);
    return MIN(beds, MAX_COLONISTS);
}

int32_t colony_staff(const Colony *colony, int32_t building)
{
    int32_t count = 0;
    EACH_COLONIST (const Colonist, colonist, colony)
        count += colonist->job == building;
    return count;
}

bool colony_is_night(const Colony *colony, int64_t tick)
{
    const Rules *rules = colony->rules;
    return rules->day_ticks && tick % rules->day_ticks >= rules->day_ticks - rules->night_ticks;
}

void colony_report(Colony *colony, News news)
{
    ASSERT(colony->news_count < MAX_NEWS);
    colony->news[colony->news_count++] = news;
}
