#include "features/places/terrain.h"

int names_number(Names *names, const char *name, size_t most)
{
    const size_t *number = map_get(&names->numbers, name);
    if (number)
        return (int)*number;
    if (names->count >= most)
        return -1;
    map_put(&names->numbers, name, memory_copy(&names->count, sizeof names->count));
    names->names = memory_resize((void *)names->names, (names->count + 1) * sizeof(char *));
    names->names[names->count] = names->numbers.newest->key;
    return (int)names->count++;
}

void names_free(Names *names)
{
    map_free(&names->numbers, free);
    free((void *)names->names);
}

static uint64_t zone_bit(Names *zones, Value thing)
{
    int number = value_text(thing, "zone") ? names_number(zones, value_text(thing, "zone"), PLACE_MAX_ZONES) : -1;
    return number < 0 ? 0 : UINT64_C(1) << number;
}

/* A point in Tiled covers the tile that it is on. */
static ZoneArea area_of(Value object, uint64_t bit)
{
    double x = value_number(object, "x"), y = value_number(object, "y");
    double across = value_number(object, "width") / 2, down = value_number(object, "height") / 2;
    if (across == 0 || down == 0)
        return (ZoneArea){.left = floor(x), .top = floor(y), .right = floor(x) + 1, .bottom = floor(y) + 1, .bit = bit};
    return (ZoneArea){.left = x - across, .top = y - down, .right = x + across, .bottom = y + down, .bit = bit};
}

static void read_legend(Terrain *terrain, const Layout *layout, Names *zones)
{
    terrain->legend_zones = memory_new(layout->legend.count * sizeof(uint64_t));
    terrain->legend_obstacles = memory_new(layout->legend.count);
    for (uint32_t i = 0; i < layout->legend.count; i++) {
        Value tile = layout->legend.items[i];
        terrain->legend_zones[i] = zone_bit(zones, tile);
        if (value_bool(tile, "solid"))
            terrain->legend_obstacles[i] = value_bool(tile, "low") ? BLOCKS_WALKING : BLOCKS_WALKING | BLOCKS_SIGHT;
    }
}

Terrain *terrain_new(const Layout *layout, int own_width, int own_height, Names *zones)
{
    Terrain *terrain = NEW(Terrain);
    *terrain = (Terrain){.width = own_width ? own_width : layout->width,
                         .height = own_width ? own_height : layout->height,
                         .is_own = own_width};
    size_t tiles = (size_t)terrain->width * (size_t)terrain->height;
    terrain->cells = memory_new(tiles * sizeof(uint16_t));
    terrain->obstacles = memory_new(tiles);
    terrain->edits = memory_new(tiles);
    read_legend(terrain, layout, zones);
    for (size_t i = 0; i < tiles; i++) {
        terrain->cells[i] = own_width ? (uint16_t)(layout->legend.count - 1) : layout->cells[i];
        terrain->obstacles[i] = terrain->legend_obstacles[terrain->cells[i]];
    }
    EACH_ITEM (object, own_width ? V_NULL : layout->objects) {
        uint64_t bit = zone_bit(zones, *object);
        if (!bit)
            continue;
        terrain->areas = memory_resize(terrain->areas, (terrain->area_count + 1) * sizeof(ZoneArea));
        terrain->areas[terrain->area_count++] = area_of(*object, bit);
    }
    return terrain;
}

void terrain_free(void *data)
{
    Terrain *terrain = data;
    if (!terrain)
        return;
    free(terrain->cells);
    free(terrain->obstacles);
    free(terrain->edits);
    free(terrain->legend_zones);
    free(terrain->legend_obstacles);
    free(terrain->areas);
    free(terrain);
}

void terrain_set(Terrain *terrain, int tile, uint16_t legend_index, uint8_t edit)
{
    terrain->cells[tile] = legend_index;
    terrain->obstacles[tile] = terrain->legend_obstacles[legend_index];
    terrain->edits[tile] = edit;
}

uint64_t terrain_zones_at(const Terrain *terrain, Point at)
{
    if (at.x < 0 || at.y < 0 || at.x >= terrain->width || at.y >= terrain->height)
        return 0;
    uint64_t zones = terrain->legend_zones[terrain->cells[(int)at.y * terrain->width + (int)at.x]];
    for (size_t i = 0; i < terrain->area_count; i++) {
        const ZoneArea *area = &terrain->areas[i];
        if (at.x >= area->left && at.x < area->right && at.y >= area->top && at.y < area->bottom)
            zones |= area->bit;
    }
    return zones;
}

Value terrain_runs(Arena *arena, const Terrain *terrain)
{
    Value runs = V_EMPTY_LIST;
    int tiles = terrain->width * terrain->height;
    for (int first = 0, next = 0; first < tiles; first = next) {
        while (next < tiles && terrain->cells[next] == terrain->cells[first])
            next++;
        value_push(arena, &runs, v_int(terrain->cells[first]));
        value_push(arena, &runs, v_int(next - first));
    }
    return runs;
}
