/* What is in the way in a room, and straight lines through that. Pure. */
#pragma once

#include "base/value.h"

#include <math.h>

typedef struct Point {
    double x, y;
} Point;

typedef enum Obstacle { BLOCKS_WALKING = 1, BLOCKS_SIGHT = 2 } Obstacle;

typedef struct Grid {
    int width, height;
    /* Each tile's Obstacle bits, row by row. A room that keeps its map in another form leaves this NULL, and answers
     * through `obstacles_at`, which is given `source`. */
    const uint8_t *obstacles;
    int (*obstacles_at)(const void *source, int x, int y);
    const void *source;
    uint16_t *solid_actors; /* how many stand on each tile, or NULL */
    uint64_t revision;      /* goes up whenever any of that may have changed */
} Grid;

/* A number as clients are told of places and speeds. */
static inline Value hundredths(double number)
{
    return v_number(round(number * 100) / 100);
}

static inline double point_distance(Point a, Point b)
{
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

static inline Point point_between(Point from, Point to, double fraction)
{
    return (Point){from.x + (to.x - from.x) * fraction, from.y + (to.y - from.y) * fraction};
}

static inline Point tile_centre(int x, int y)
{
    return (Point){x + 0.5, y + 0.5};
}

static inline bool grid_has_tile(const Grid *grid, int64_t x, int64_t y)
{
    return x >= 0 && y >= 0 && x < grid->width && y < grid->height;
}

static inline bool grid_has_point(const Grid *grid, Point at)
{
    return at.x >= 0 && at.y >= 0 && at.x < grid->width && at.y < grid->height;
}

/* All that is beyond the edge blocks. */
static inline bool grid_blocks(const Grid *grid, int x, int y, Obstacle what)
{
    if (!grid_has_tile(grid, x, y))
        return true;
    int tile = y * grid->width + x;
    if (what == BLOCKS_WALKING && grid->solid_actors && grid->solid_actors[tile])
        return true;
    return (grid->obstacles ? grid->obstacles[tile] : grid->obstacles_at(grid->source, x, y)) & (int)what;
}

static inline bool grid_is_open(const Grid *grid, Point at)
{
    return grid_has_point(grid, at) && !grid_blocks(grid, (int)at.x, (int)at.y, BLOCKS_WALKING);
}

/* How far a point gets on its way: to `to`, or to just short of the first tile that blocks it. One that starts inside
 * something, as a walker who has been built over does, goes freely until it is out. */
Point grid_advance(const Grid *grid, Point from, Point to, Obstacle what);
/* The tiles that the two stand on do not count, so a lever in a wall can be seen. */
bool grid_sees(const Grid *grid, Point from, Point to);
/* Whether a body can walk straight there. `radius` is under half a tile. */
bool grid_is_walkable(const Grid *grid, Point from, Point to, double radius);
/* `at` if that is open, or else the middle of the nearest open tile. With none, the nearest point on the map. */
Point grid_nearest_open(const Grid *grid, Point at);
/* The same, but it looks only a few tiles each way, so that it is cheap enough to ask for every actor in a room. */
Point grid_open_nearby(const Grid *grid, Point at);
