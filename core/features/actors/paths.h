/* Finds the way round what is solid. Pure, but for the searches that it keeps.
 *
 * A search is A* from the goal towards whoever asks. What it has settled is an exact field of distances to that goal,
 * so it is kept: the next to ask for the same goal is answered at once if they stand in that field, and otherwise the
 * search turns towards them and goes on. One walker thus costs one A*, and a crowd costs at most one field. For the
 * same reason a search can stop when its share of work is spent, and be taken up again in a later step. */
#pragma once

#include "features/world/grid.h"

enum { PATH_MAX_TURNS = 24 };

typedef struct Tile {
    int16_t x, y;
} Tile;

/* The start of a way: the tiles at which it turns, in order. A zeroed Path is used up. */
typedef struct Path {
    Tile turns[PATH_MAX_TURNS];
    uint8_t count, next;
    bool reaches_goal; /* the last is the goal's tile */
} Path;

typedef enum PathResult { PATH_FOUND, PATH_NONE, PATH_LATER } PathResult;

typedef struct Pathfinder Pathfinder;

Pathfinder *pathfinder_new(void);
void pathfinder_free(Pathfinder *finder);
/* Call this before a grid's memory is freed. */
void pathfinder_forget(Pathfinder *finder, const Grid *grid);

typedef struct PathRequest {
    const Grid *grid;
    Point from, to; /* on open tiles */
    int64_t now_ms;
    int *work; /* how many more tiles may be looked at. At 0 the answer may be PATH_LATER: ask again */
} PathRequest;

/* It goes diagonally too, but never across the corner of something solid. */
PathResult path_find(Pathfinder *finder, PathRequest request, Path *path);
