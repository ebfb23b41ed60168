/* One room's tiles. It points into no version: it holds indices into its kind's legend, and is built again when a
 * reload changes that. What scripts have set is kept by name, and so outlasts the change. */
#pragma once

#include "features/places/layout.h"
#include "features/world/rooms.h"

/* Names that keep their numbers for as long as a room is in memory. They are only added to. */
typedef struct Names {
    Map numbers; /* name → its number, as a size_t */
    const char **names;
    size_t count;
} Names;

/* Adds it if it is new. Gives -1 if there are already `most`. */
int names_number(Names *names, const char *name, size_t most);
void names_free(Names *names);

typedef struct ZoneArea {
    double left, top, right, bottom;
    uint64_t bit;
} ZoneArea;

typedef struct Terrain {
    int width, height;
    uint16_t *cells;
    uint8_t *obstacles;
    /* One more than the number, among the room's tile names, of what a script has set there; or 0. */
    uint8_t *edits;
    bool is_own; /* a script gave the whole map, so the kind's cells and objects do not count */
    uint64_t *legend_zones;
    uint8_t *legend_obstacles;
    ZoneArea *areas;
    size_t area_count;
} Terrain;

/* With `own_width` 0 it has the kind's map. Otherwise it is that size, and plain floor until it is edited. */
Terrain *terrain_new(const Layout *layout, int own_width, int own_height, Names *zones);
void terrain_free(void *terrain);
/* `edit` is as in `edits`. */
void terrain_set(Terrain *terrain, int tile, uint16_t legend_index, uint8_t edit);
uint64_t terrain_zones_at(const Terrain *terrain, Point at);
/* [index, count, index, count, …] */
Value terrain_runs(Arena *arena, const Terrain *terrain);
