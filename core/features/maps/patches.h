/* Decodes the tile numbers of a Tiled layer, in each of its encodings. */
#pragma once

#include "features/maps/tmx.h"

/* A whole layer, or one chunk of an infinite map's. */
typedef struct Patch {
    Element layer, element; /* the second is its <data> or <chunk> */
    int64_t x, y, width, height;
    uint32_t *gids; /* row by row */
    struct Patch *next;
} Patch;

/* Fills in `gids`, in the scratch arena. It never inflates more than the patch has room for. */
Status patch_decode(const Tmx *tmx, Patch *patch);
/* How far below the line of `element` that tile is written. */
int patch_lines_to(const Tmx *tmx, const Patch *patch, size_t index);
