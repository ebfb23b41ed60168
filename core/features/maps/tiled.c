#include "features/maps/legend.h"
#include "features/maps/objects.h"

/* All layers together may hold as many tiles as this many of the largest size. */
enum { MAX_FULL_LAYERS = 32, MAX_LAYERS = 256, FARTHEST = 1000000000 };

typedef struct Reading {
    Tmx *tmx;
    bool infinite;
    int64_t width, height, tile_count, layer_count;
    int64_t left, top; /* Tiled's coordinates of the map's first tile */
    Patch *patches, **last;
    Objects objects;
} Reading;

static Status add_patch(Reading *reading, Patch patch)
{
    reading->tile_count += patch.width * patch.height;
    if (reading->tile_count > (int64_t)MAX_FULL_LAYERS * MAP_MAX_SIDE * MAP_MAX_SIDE)
        return tmx_fail(reading->tmx, patch.element, "a map's layers may hold as many tiles as %d of %d by %d",
                        MAX_FULL_LAYERS, MAP_MAX_SIDE, MAP_MAX_SIDE);
    Patch *added = *reading->last = ARENA_NEW(reading->tmx->scratch, Patch);
    *added = patch;
    reading->last = &added->next;
    return patch_decode(reading->tmx, added);
}

static Status read_layer(Reading *reading, Element layer)
{
    const Tmx *tmx = reading->tmx;
    Element data = tmx_child(layer, "data");
    if (++reading->layer_count > MAX_LAYERS)
        return tmx_fail(tmx, layer, "a map may have %d layers of tiles", MAX_LAYERS);
    if (!data)
        return tmx_fail(tmx, layer, "this layer has no <data>");
    if (!reading->infinite) {
        Patch whole = {.layer = layer, .element = data, .width = reading->width, .height = reading->height};
        TRY(tmx_whole(tmx, layer, "width", 1, reading->width, &whole.width));
        TRY(tmx_whole(tmx, layer, "height", 1, reading->height, &whole.height));
        return add_patch(reading, whole);
    }
    EACH_CHILD (chunk, data, "chunk") {
        Patch patch = {.layer = layer, .element = chunk};
        TRY(tmx_whole(tmx, chunk, "x", -FARTHEST, FARTHEST, &patch.x));
        TRY(tmx_whole(tmx, chunk, "y", -FARTHEST, FARTHEST, &patch.y));
        TRY(tmx_whole(tmx, chunk, "width", 1, MAP_MAX_SIDE, &patch.width));
        TRY(tmx_whole(tmx, chunk, "height", 1, MAP_MAX_SIDE, &patch.height));
        TRY(add_patch(reading, patch));
    }
    return OK;
}

/* Hidden layers count, since the one that says what is solid often is. Here and below, libxml2 bounds the nesting. */
static Status read_tile_layers(Reading *reading, Element group)
{
    EACH_CHILD (child, group, NULL) {
        if (tmx_is(child, "layer"))
            TRY(read_layer(reading, child));
        else if (tmx_is(child, "group"))
            TRY(read_tile_layers(reading, child));
    }
    return OK;
}

static Status read_object_layers(Reading *reading, Element group, Pixels offset)
{
    EACH_CHILD (child, group, NULL) {
        Pixels own = {0};
        if (!tmx_is(child, "objectgroup") && !tmx_is(child, "group"))
            continue;
        TRY(tmx_number(reading->tmx, child, "offsetx", &own.x));
        TRY(tmx_number(reading->tmx, child, "offsety", &own.y));
        own = (Pixels){offset.x + own.x, offset.y + own.y};
        TRY(tmx_is(child, "group") ? read_object_layers(reading, child, own)
                                   : objects_read(&reading->objects, child, own));
    }
    return OK;
}

/* An infinite map ends at its last tiles. It keeps the coordinates that Tiled shows if they are within the largest
 * map's, and otherwise begins at its first tiles. */
static Status crop(Reading *reading, Element root)
{
    int64_t left = INT64_MAX, top = INT64_MAX, right = INT64_MIN, bottom = INT64_MIN;
    for (const Patch *patch = reading->patches; patch; patch = patch->next) {
        for (int64_t i = 0; i < patch->width * patch->height; i++) {
            int64_t x = patch->x + i % patch->width, y = patch->y + i / patch->width;
            if (!gid_unflipped(patch->gids[i]))
                continue;
            left = MIN(left, x);
            top = MIN(top, y);
            right = MAX(right, x + 1);
            bottom = MAX(bottom, y + 1);
        }
    }
    if (left > right)
        return tmx_fail(reading->tmx, root, "this infinite map has no tiles");
    if (right - left > MAP_MAX_SIDE || bottom - top > MAP_MAX_SIDE)
        return tmx_fail(reading->tmx, root, "this infinite map's tiles span %lld by %lld, and a map may be %d by %d",
                        (long long)(right - left), (long long)(bottom - top), MAP_MAX_SIDE, MAP_MAX_SIDE);
    reading->left = left < 0 || right > MAP_MAX_SIDE ? left : 0;
    reading->top = top < 0 || bottom > MAP_MAX_SIDE ? top : 0;
    reading->width = right - reading->left;
    reading->height = bottom - reading->top;
    for (Patch *patch = reading->patches; patch; patch = patch->next) {
        patch->x -= reading->left;
        patch->y -= reading->top;
    }
    return OK;
}

static Status read_header(Reading *reading, Element root)
{
    const Tmx *tmx = reading->tmx;
    const char *orientation = tmx_text(root, "orientation");
    int64_t tile_width = 0, tile_height = 0;
    if (orientation && !text_equal(orientation, "orthogonal"))
        return tmx_fail(tmx, root, "this map is %.40s, and only orthogonal maps can be used",
                        text_equal(orientation, "staggered") ? "isometric (staggered)" : orientation);
    reading->infinite = text_equal(tmx_text(root, "infinite"), "1");
    if (!reading->infinite) {
        TRY(tmx_whole(tmx, root, "width", 1, MAP_MAX_SIDE, &reading->width));
        TRY(tmx_whole(tmx, root, "height", 1, MAP_MAX_SIDE, &reading->height));
    }
    TRY(tmx_whole(tmx, root, "tilewidth", 1, FARTHEST, &tile_width));
    TRY(tmx_whole(tmx, root, "tileheight", 1, FARTHEST, &tile_height));
    reading->objects.tile = (Pixels){(double)tile_width, (double)tile_height};
    return OK;
}

static Status read_map(Tmx *tmx, const char *path, TileMap *map)
{
    Element root;
    Tilesets tilesets;
    Reading reading = {.tmx = tmx, .objects = {.tmx = tmx, .tilesets = &tilesets, .list = V_EMPTY_LIST}};
    reading.last = &reading.patches;
    TRY(tmx_open(tmx, NULL, path, "map", &root));
    TRY(read_header(&reading, root));
    TRY(tilesets_read(tmx, root, &tilesets));
    TRY(read_tile_layers(&reading, root));
    if (reading.infinite)
        TRY(crop(&reading, root));
    Pixels tile = reading.objects.tile;
    TRY(read_object_layers(&reading, root, (Pixels){(double)-reading.left * tile.x, (double)-reading.top * tile.y}));
    *map = (TileMap){.width = (int)reading.width, .height = (int)reading.height, .objects = reading.objects.list};
    return legend_build(tmx, &tilesets, reading.patches, map);
}

Status tilemap_from_tiled(Arena *arena, const char *path, TileMapFiles files, Value tiles, TileMap *map)
{
    SCRATCH(scratch);
    Tmx tmx = {.arena = arena, .scratch = &scratch, .files = files, .tiles = tiles};
    Status status = read_map(&tmx, path, map);
    tmx_close(&tmx);
    return status;
}
