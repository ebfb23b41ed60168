/* What each of a Tiled file's tile numbers stands for. */
#pragma once

#include "features/maps/tmx.h"

/* A tile that its tileset says something about. */
typedef struct Tile {
    int64_t id;
    Element element;
    const char *class;
    Value properties;
    int kind; /* for legend.c to remember; 0 until then */
} Tile;

typedef struct Tileset {
    Element element;
    int64_t count; /* tiles with lower ids exist even if they are not listed */
    double tile_width, tile_height;
    Tile *tiles; /* in order of id */
    size_t tile_count;
} Tileset;

enum { MAX_TILESETS = 128 };

typedef struct Tilesets {
    size_t count;
    int64_t first_gids[MAX_TILESETS];
    Tileset *sets[MAX_TILESETS];
} Tilesets;

/* A global id less its four highest bits, which flip and turn the picture. 0 is no tile. */
static inline uint32_t gid_unflipped(uint32_t gid)
{
    return gid & 0x0FFFFFFF;
}

/* Those that a <map> or a <template> lists. */
Status tilesets_read(Tmx *tmx, Element parent, Tilesets *tilesets);
/* NULL if none has that tile. `*tile` is NULL for one that is not listed. */
const Tileset *tilesets_find(const Tilesets *tilesets, uint32_t gid, Tile **tile);
