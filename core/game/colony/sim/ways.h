/* Pathfinding. Most trips start or end at the Mill's door, so one field of distances from there serves them all, and a
 * path is the way down it. Any other field is measured when it is needed, and only as far as its goals. */
#pragma once

#include "game/colony/sim/state.h"

#define UNREACHABLE INT32_MAX

/* A cart keeps to the roads. A goblin weighs going round a wall against breaking it, and climbs over a building when
 * there is no other way. */
typedef enum Gait { ON_FOOT, BY_CART, AS_GOBLIN } Gait;

/* Distances from one tile, in tenths of a tick. */
typedef struct Field {
    Gait gait;
    const int32_t *distance;
} Field;

typedef struct Goals {
    int32_t count;
    bool tiles[COLONY_TILES];
} Goals;

/* Where things are, which is all that colony_is_free needs. */
void ways_index(Colony *colony);
/* That, and the distances and all that follows from them. */
void ways_rebuild(Colony *colony);

/* NONE adds nothing. */
void ways_add_goal(Goals *goals, int32_t tile);
/* Fills in `distance` until it is right for each goal and the ways to them, or everywhere if `goals` is NULL. */
Field ways_measure(const Colony *colony, Gait gait, int32_t from, const Goals *goals, int32_t distance[COLONY_TILES]);
/* The next tile towards the field's origin, from a reachable tile that is not the origin. */
int32_t ways_descend(const Colony *colony, Field field, int32_t tile);
/* The first tile on the way from `tile` to the origin that is no further than `distance`. */
int32_t ways_within(const Colony *colony, Field field, int32_t tile, int64_t distance);
/* Of the tiles beside the area, the nearest in the field, or NONE. */
int16_t ways_stand_beside(Field field, Area area);
int32_t ways_nearest_reachable(const Colony *colony, int32_t tile);
int32_t ways_square_gap(int32_t tile, int32_t other);

static inline Field ways_from_door(const Colony *colony)
{
    return (Field){ON_FOOT, colony->ways.distance};
}

static inline Area area_of(const Building *building)
{
    return (Area){building->x, building->y, building->width, building->height};
}
