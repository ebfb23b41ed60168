#include "features/maps/tilesets.h"

enum { MAX_GID = 0x0FFFFFFF };

static int by_id(const void *a, const void *b)
{
    int64_t first = ((const Tile *)a)->id, second = ((const Tile *)b)->id;
    return (first > second) - (first < second);
}

static Status read_tiles(const Tmx *tmx, Tileset *set)
{
    EACH_CHILD (element, set->element, "tile")
        set->tile_count++;
    Tile *tile = set->tiles = ARENA_ARRAY(tmx->scratch, Tile, set->tile_count);
    EACH_CHILD (element, set->element, "tile") {
        *tile = (Tile){.id = -1, .element = element, .class = tmx_class(element), .properties = V_EMPTY_MAP};
        TRY(tmx_whole(tmx, element, "id", 0, MAX_GID, &tile->id));
        TRY(tmx_properties(tmx, element, &tile++->properties));
    }
    qsort(set->tiles, set->tile_count, sizeof *set->tiles, by_id);
    return OK;
}

/* Many templates may name one file, so what is read stays with its element. Files from before Tiled 0.13 have no count.
 */
static Status read_tileset(Tmx *tmx, Element element, Tileset **set)
{
    if (tmx_text(element, "source"))
        TRY(tmx_open(tmx, element, tmx_text(element, "source"), "tileset", &element));
    *set = element->_private;
    if (*set)
        return OK;
    *set = ((xmlNode *)element)->_private = ARENA_NEW(tmx->scratch, Tileset);
    **set = (Tileset){.element = element, .count = MAX_GID};
    TRY(tmx_whole(tmx, element, "tilecount", 0, MAX_GID, &(*set)->count));
    TRY(tmx_number(tmx, element, "tilewidth", &(*set)->tile_width));
    TRY(tmx_number(tmx, element, "tileheight", &(*set)->tile_height));
    return read_tiles(tmx, *set);
}

Status tilesets_read(Tmx *tmx, Element parent, Tilesets *tilesets)
{
    tilesets->count = 0;
    EACH_CHILD (element, parent, "tileset") {
        size_t index = tilesets->count++;
        if (index == MAX_TILESETS)
            return tmx_fail(tmx, element, "a map may have %d tilesets", MAX_TILESETS);
        int64_t *first = &tilesets->first_gids[index];
        *first = 0;
        TRY(tmx_whole(tmx, element, "firstgid", index ? first[-1] : 1, MAX_GID, first));
        TRY(read_tileset(tmx, element, &tilesets->sets[index]));
    }
    return OK;
}

const Tileset *tilesets_find(const Tilesets *tilesets, uint32_t gid, Tile **tile)
{
    size_t after = tilesets->count;
    while (after && tilesets->first_gids[after - 1] > gid_unflipped(gid))
        after--;
    if (!after)
        return NULL;
    const Tileset *set = tilesets->sets[after - 1];
    Tile wanted = {.id = gid_unflipped(gid) - tilesets->first_gids[after - 1]};
    *tile = bsearch(&wanted, set->tiles, set->tile_count, sizeof wanted, by_id);
    return *tile || wanted.id < set->count ? set : NULL;
}
