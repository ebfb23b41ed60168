/* A kind of place's map, with what its mod says that each tile and object is. It lives as long as the version. */
#pragma once

#include "kernel/host.h"

enum { PLACE_MAX_ZONES = 64, PLACE_MAX_TILE_NAMES = 250 };

typedef struct Layout {
    int width, height;
    const uint8_t *cells; /* row by row, an index into `legend` */
    /* Each is a tile's settings, with its `name` and, for its looks, `figures`. After the map's own come one for each
     * of the mod's `tiles`, and last a plain floor. */
    Value legend;
    Value tiles; /* as the mod gave them */
    Value named; /* a key of `tiles` → its index in `legend` */
    /* {name, class, x, y, width, height, properties, points}, by their middles, each with any `spawn`, `zone` or
     * `actor` that it stands for. The mod's `zones` are among them. */
    Value objects;
} Layout;

/* While a version is built. `options` are gm.place's. */
Status layout_read(Call *call, const char *kind, Value options, Layout *layout);
/* A plain floor for a name that is not there. */
uint16_t layout_index_of(const Layout *layout, const char *name);
