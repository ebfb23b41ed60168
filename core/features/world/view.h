/* Which part of a room a player is told about. Pure.
 *
 * A room is cut into square cells, and a view is the cells round one. Everyone with the same view gets the same
 * message, which is therefore encoded once. A small room is seen whole. */
#pragma once

#include "features/world/grid.h"

enum { CELL_TILES = 16, VIEW_CELLS_AROUND = 2, VIEW_WHOLE_ROOM_TILES = 64 };

typedef struct Cell {
    int x, y;
} Cell;

/* A zeroed View sees nothing. */
typedef struct View {
    Cell centre;
    int around; /* in cells, each way */
} View;

static inline Cell cell_of(Point at)
{
    return (Cell){(int)at.x / CELL_TILES, (int)at.y / CELL_TILES};
}

static inline bool cell_equal(Cell a, Cell b)
{
    return a.x == b.x && a.y == b.y;
}

static inline bool view_has(View view, Cell cell)
{
    return view.around && abs(cell.x - view.centre.x) <= view.around && abs(cell.y - view.centre.y) <= view.around;
}

static inline bool view_equal(View a, View b)
{
    return a.around == b.around && cell_equal(a.centre, b.centre);
}

/* The view from there. It stays as it `was` until they are well out of its middle cell, so that walking along a
 * border does not send the same things again and again. */
static inline View view_from(const Grid *grid, Point at, View was)
{
    if (grid->width <= VIEW_WHOLE_ROOM_TILES && grid->height <= VIEW_WHOLE_ROOM_TILES)
        return (View){.around = VIEW_WHOLE_ROOM_TILES / CELL_TILES};
    double off = fmax(fabs(at.x - (was.centre.x + 0.5) * CELL_TILES), fabs(at.y - (was.centre.y + 0.5) * CELL_TILES));
    bool stays = was.around == VIEW_CELLS_AROUND && off < CELL_TILES * 0.75;
    return stays ? was : (View){.centre = cell_of(at), .around = VIEW_CELLS_AROUND};
}
