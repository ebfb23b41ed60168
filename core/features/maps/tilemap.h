/* Reads a map, from rows of text or from a Tiled file, into one plain shape. It knows nothing of rooms or Lua.
 * Everything in a TileMap lives in the arena that it was read into, or is borrowed from the arguments. */
#pragma once

#include "base/status.h"

enum { MAP_MAX_SIDE = 512, MAP_MAX_LEGEND = 250, MAP_MAX_OBJECTS = 10000 };

typedef struct TileMap {
    int width, height;
    /* Row by row, an index into `legend`. */
    const uint8_t *cells;
    /* A list of {layers: [{name?, properties}]}, the bottom layer first. No layers means that nothing is there. A name
     * is a key of `tiles`, and a layer with neither name nor properties is plain floor. An entry from a Tiled file also
     * has the `line` of the layer in which it first appears. */
    Value legend;
    /* A list of {name, class, x, y, width, height, properties, line}, in tiles, x and y being the lowest corner. A
     * point has no width or height. A polygon or a line also has `points`, a list of {x, y}. `name` and `class` may be
     * "". */
    Value objects;
} TileMap;

/* Gives a file's bytes or text by its path within the mod, such as "maps/crypt.tsx", or null if there is none. */
typedef struct TileMapFiles {
    Value (*read)(void *data, const char *path);
    void *data;
} TileMapFiles;

/* Each character of `rows`, a list of texts of one length, is a tile of one layer, and must be a key of the map
 * `tiles`. Fails with `bad_map`, and a message that begins "row N: " if it is about one. */
Status tilemap_from_rows(Arena *arena, Value rows, Value tiles, TileMap *map);

/* Reads an orthogonal .tmx file. A layer's name is its tile's class, which must be a key of `tiles` if the tile is
 * used. Only when `tiles` is empty is the class of a tile that has properties passed over. A Tiled layer that has
 * properties, or a class that is in `tiles`, lays that under each of its tiles. Fails with `bad_map` and "file:line:
 * cause". */
Status tilemap_from_tiled(Arena *arena, const char *path, TileMapFiles files, Value tiles, TileMap *map);
