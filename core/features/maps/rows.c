#include "base/text.h"
#include "features/maps/tilemap.h"

typedef struct Rows {
    Arena *arena;
    Value tiles, legend;
    uint32_t characters[MAP_MAX_LEGEND]; /* the bytes of each entry's character */
} Rows;

static size_t character_size(const char *text)
{
    size_t size = 1;
    while (size < sizeof(uint32_t) && (text[size] & 0xC0) == 0x80)
        size++;
    return size;
}

static Status find_entry(Rows *rows, const char *at, int x, int y, uint8_t *index)
{
    uint32_t character = 0;
    memcpy(&character, at, character_size(at));
    for (*index = 0; *index < rows->legend.count; ++*index)
        if (rows->characters[*index] == character)
            return OK;
    Value name = v_text(arena_copy(rows->arena, at, character_size(at)));
    if (!value_has(rows->tiles, name.text))
        return fail(rows->arena, "bad_map", "row %d: the tile %s in column %d is not in `tiles`", y + 1,
                    value_describe(rows->arena, name), x + 1);
    if (*index == MAP_MAX_LEGEND)
        return fail(rows->arena, "bad_map", "row %d: a map may have %d kinds of tile", y + 1, MAP_MAX_LEGEND);
    rows->characters[*index] = character;
    Value entry = V_MAP({"layers", V_LIST(V_MAP({"name", name}, {"properties", V_EMPTY_MAP}))});
    value_push(rows->arena, &rows->legend, value_copy(rows->arena, entry));
    return OK;
}

static Status measure(Arena *arena, Value rows, TileMap *map)
{
    if (rows.type != VALUE_LIST || !rows.count || rows.count > MAP_MAX_SIDE)
        return fail(arena, "bad_map", "a map must be a list of 1 to %d rows of text", MAP_MAX_SIDE);
    EACH_ITEM (row, rows) {
        int number = ++map->height;
        if (row->type != VALUE_TEXT)
            return fail(arena, "bad_map", "row %d: it must be text, not %s", number, value_describe(arena, *row));
        int width = (int)text_length(row->text);
        if (!width || width > MAP_MAX_SIDE)
            return fail(arena, "bad_map", "row %d: it has %d tiles, and must have 1 to %d", number, width,
                        MAP_MAX_SIDE);
        if (number > 1 && width != map->width)
            return fail(arena, "bad_map", "row %d: it has %d tiles, but the first row has %d", number, width,
                        map->width);
        map->width = width;
    }
    return OK;
}

Status tilemap_from_rows(Arena *arena, Value rows, Value tiles, TileMap *map)
{
    *map = (TileMap){.objects = V_EMPTY_LIST};
    TRY(measure(arena, rows, map));
    Rows reading = {.arena = arena, .tiles = tiles, .legend = V_EMPTY_LIST};
    uint8_t *cell = arena_alloc(arena, (size_t)map->width * (size_t)map->height);
    map->cells = cell;
    for (int y = 0; y < map->height; y++) {
        const char *at = rows.items[y].text;
        for (int x = 0; x < map->width; x++, at += character_size(at))
            TRY(find_entry(&reading, at, x, y, cell++));
    }
    map->legend = reading.legend;
    return OK;
}
