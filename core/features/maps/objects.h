/* Reads the objects of a Tiled map, with what they take from their templates and tiles. */
#pragma once

#include "features/maps/tilesets.h"

typedef struct Pixels {
    double x, y;
} Pixels;

typedef struct Objects {
    Tmx *tmx;
    const Tilesets *tilesets;
    Pixels tile; /* the size of one */
    size_t point_count, weight;
    Value list; /* as in a TileMap */
} Objects;

/* Adds those of an <objectgroup>, moved by `offset`. */
Status objects_read(Objects *objects, Element layer, Pixels offset);
