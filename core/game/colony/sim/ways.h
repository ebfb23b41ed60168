/* Pathfinding. Most trips start or end at the Mill's door, so one field from there serves them all, and a path is the
 * way down it. Of that field, only each tile's first step is kept. Any other field is measured when it is needed, and
 * only as far as its goals. */
#pragma once

#include "game/colony/sim/survey.h"

/* The ways from every tile to one. */
typedef struct Field {
    const Survey *survey; /* NULL for the door's */
} Field;

/* Where things are, which is all that colony_is_free needs. */
void ways_index(Colony *colony);
/* That, and the distances and all that follows from them. */
void ways_rebuild(Colony *colony);

/* As survey_measure. The field lasts as long as the survey. */
Field ways_measure(const Colony *colony, Gait gait, int32_t from, const Goals *goals, Survey *survey);
/* In the door's field this walks the way, so what work needs of it is kept in Access and NearNode. */
int32_t ways_distance(const Colony *colony, Field field, int32_t tile);
bool ways_is_reachable(const Colony *colony, int32_t tile);
/* The next tile towards the field's origin, from a reachable tile that is not the origin. */
int32_t ways_descend(const Colony *colony, Field field, int32_t tile);
/* The first tile on the way from `tile` to the origin that is no further than `distance`. */
int32_t ways_within(const Colony *colony, Field field, int32_t tile, int64_t distance);
/* Of the tiles beside the area, the nearest in the field, or NONE. */
int16_t ways_stand_beside(const Colony *colony, Field field, Area area);
int32_t ways_nearest_reachable(const Colony *colony, int32_t tile);
int32_t ways_square_gap(int32_t tile, int32_t other);

static inline Field ways_from_door(void)
{
    return (Field){NULL};
}

static inline Area area_of(const Building *building)
{
    return (Area){building->x, building->y, building->width, building->height};
}

static inline Area area_of_node(const Node *node)
{
    return (Area){node->x, node->y, 1, 1};
}
