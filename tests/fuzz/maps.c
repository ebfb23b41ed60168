#include "maps.h"

#include "base/json.h"
#include "features/maps/tilemap.h"

#define TILESET                                                                                                        \
    " tilecount='4' objectalignment='top' tilewidth='8'><tile id='1' type='wall'/><tile id='2'><properties>"           \
    "<property name='solid' type='bool' value='true'/><property name='c' type='color' value='#ff102030'/>"             \
    "<property name='n' type='class'><properties><property name='i' type='int' value='1'/></properties></property>"    \
    "</properties></tile></tileset>"
#define MAP(attributes, body)                                                                                          \
    "<map orientation='orthogonal' width='2' height='1' tilewidth='8' tileheight='8' " attributes ">" body "</map>\f"
#define LAYER(data)                                                                                                    \
    v_text(MAP("", "<tileset firstgid='1' source='../a.tsx'/><layer><data" data "</data></layer>") "<tileset" TILESET)

Status sow_maps(Call *call)
{
    return call_return(
        call,
        V_LIST(LAYER("><tile gid='2'/><tile/>"), LAYER(" encoding='csv'>3,2147483650"),
               LAYER(" encoding='base64'>AQAAAAIAAAA="),
               LAYER(" encoding='base64' compression='zlib'>eJxjZGBgYAJiAAAYAAQ="),
               LAYER(" encoding='base64' compression='zstd'>KLUv/SAIQQAAAQAAAAIAAAA="),
               v_text(MAP(
                   "infinite='1'",
                   "<tileset firstgid='1'" TILESET "<group offsetx='3'><layer class='wall'><data encoding='csv'>"
                   "<chunk x='-2' y='5' width='2' height='2'>0,1,2,3</chunk></data></layer><objectgroup>"
                   "<object gid='3' x='1' rotation='30'/><object template='a.tx'><polygon points='0,0 1,2'/></object>"
                   "</objectgroup></group>") "<template><tileset firstgid='1'" TILESET "<object gid='2'/></template>"),
               v_text("#é\n.#")));
}

static Value read_part(void *input, const char *path)
{
    Value all = *(Value *)input;
    const char *feed = memchr(all.text, '\f', all.count);
    size_t first = feed ? (size_t)(feed - all.text) : all.count;
    if (text_equal(path, "maps/a.tmx"))
        return v_bytes(all.text, first);
    return feed ? v_bytes(feed + 1, all.count - first - 1) : V_NULL;
}

static void check(Arena *arena, Status status, const TileMap *map)
{
    Value shown = status.error ? v_text(status.error->message) : json_encode(arena, V_LIST(map->legend, map->objects));
    ASSERT(text_valid_bytes(shown.text, shown.count) == shown.count);
    if (status.error)
        return;
    ASSERT(map->width >= 1 && map->width <= MAP_MAX_SIDE && map->height >= 1 && map->height <= MAP_MAX_SIDE);
    ASSERT(map->legend.count <= MAP_MAX_LEGEND);
    for (int i = 0; i < map->width * map->height; i++)
        ASSERT(map->cells[i] < map->legend.count);
}

Status run_map(Call *call)
{
    Value tiles = V_MAP({"wall", V_EMPTY_MAP}, {"#", V_EMPTY_MAP}, {".", V_EMPTY_MAP}, {"é", V_EMPTY_MAP});
    Value rows = V_EMPTY_LIST;
    TileMap map;
    check(call->arena,
          tilemap_from_tiled(call->arena, "maps/a.tmx", (TileMapFiles){read_part, &call->args}, tiles, &map), &map);
    for (char *rest = text_repair(arena_text(call->arena, call->args.text)); rest;)
        value_push(call->arena, &rows, v_text(strsep(&rest, "\n")));
    check(call->arena, tilemap_from_rows(call->arena, rows, tiles, &map), &map);
    return OK;
}
