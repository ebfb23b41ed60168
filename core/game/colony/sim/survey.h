/* Measures the quickest ways from one tile to others. */
#pragma once

#include "game/colony/sim/state.h"

#define UNREACHABLE INT32_MAX

enum { DIRECTIONS = 8, DIRECTION_BITS = 3 };

/* A cart keeps to the roads. A goblin weighs going round a wall against breaking it, and climbs over a building when
 * there is no other way. Nobody cuts the corner of a building or a wall. */
typedef enum Gait { ON_FOOT, BY_CART, AS_GOBLIN } Gait;

typedef struct Goals {
    int32_t count;
    TileSet tiles;
} Goals;

/* For each tile, UNREACHABLE or else its distance << DIRECTION_BITS | the direction of its first step to the origin. Of
 * steps that are equally good, that is the first. Distances are in tenths of a tick. */
typedef struct Survey {
    int32_t marks[COLONY_TILES];
} Survey;

/* NONE adds nothing. */
void survey_add_goal(Goals *goals, int32_t tile);
/* Goes on until it is right for each goal and the ways to them, or everywhere if `goals` is NULL. */
void survey_measure(Survey *survey, const Colony *colony, Gait gait, int32_t from, const Goals *goals);
int32_t survey_neighbour(int32_t tile, int direction);
/* Of the step between two neighbours, for anyone but a goblin. */
int32_t survey_step_cost(const Colony *colony, int32_t tile, int32_t next);
