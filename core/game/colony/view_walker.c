#include "game/colony/view_walker.h"

#include "game/colony/sim/haulage.h"
#include "game/colony/views.h"

#include <math.h>

static Value waypoint(Arena *arena, int32_t tile, double tick)
{
    Point place = view_middle(tile);
    return value_copy(arena, V_LIST(v_number(place.x), v_number(place.y), v_number(round(tick * 100) / 100)));
}

/* A tile at which a way turns or the ground changes. */
typedef struct Corner {
    int32_t tile, distance;
} Corner;

/* Adds the way out or the way back, with a waypoint at each corner. */
static void add_leg(Arena *arena, Value *route, const Colony *colony, const Trip *trip, bool outward)
{
    Survey scratch;
    Field field = haulage_field(colony, trip, outward, &scratch);
    int32_t left = ways_distance(colony, field, trip->stand), count = 0, heading = 0, effort = 0, tile = trip->stand;
    double whole = MAX(left, 1), home = (double)(trip->left_at + trip->out_ticks + trip->work_ticks + trip->back_ticks);
    Corner *corners = ARENA_ARRAY(arena, Corner, (size_t)left / 10 + 2);
    for (int32_t next; left; tile = next, left -= effort) {
        next = ways_descend(colony, field, tile);
        int32_t cost = survey_step_cost(colony, tile, next);
        if (next - tile != heading || cost != effort)
            corners[count++] = (Corner){tile, left};
        heading = next - tile;
        effort = cost;
    }
    corners[count++] = (Corner){.tile = tile};
    for (int32_t i = 0; i < count; i++) {
        Corner corner = corners[outward ? count - 1 - i : i];
        double share = corner.distance / whole;
        value_push(
            arena, route,
            waypoint(arena, corner.tile,
                     outward ? (double)trip->left_at + trip->out_ticks * share : home - trip->back_ticks * share));
    }
}

static Value view_route(Arena *arena, const Colony *colony, const Trip *trip)
{
    Value route = V_EMPTY_LIST;
    if (trip->work_ticks)
        add_leg(arena, &route, colony, trip, true);
    add_leg(arena, &route, colony, trip, false);
    return route;
}

static Value view_work(Arena *arena, int64_t from, int64_t to, Point at)
{
    return value_copy(arena,
                      V_MAP({"from", v_int(from)}, {"to", v_int(to)}, {"x", v_number(at.x)}, {"y", v_number(at.y)}));
}

Value view_walker(Arena *arena, const Colony *colony, const Colonist *colonist)
{
    const Trip *trip = &colonist->trip;
    const Building *post = &colony->buildings[MAX(colonist->job, 0)];
    Value shown = view_colonist(arena, colony, colonist);
    if (colonist->job != NONE)
        value_add(arena, &shown, "post", value_copy(arena, V_MAP({"x", v_int(post->x)}, {"y", v_int(post->y)})));
    /* Guards shoot wherever their round has got to, so in a battle they are shown at their tower. */
    if (colony->battle->goblin_count && colonist->job != NONE && kind_of(colony, post)->attack &&
        colony->ways.access[colonist->job].stand != NONE) {
        Value place = waypoint(arena, colony->ways.access[colonist->job].stand, (double)colony->battle->began_at);
        value_add(arena, &shown, "route", value_copy(arena, V_LIST(place)));
        value_add(arena, &shown, "work",
                  view_work(arena, colony->battle->began_at, colony->battle->began_at + 1000, view_middle_of(post)));
        return shown;
    }
    value_add(arena, &shown, "route", view_route(arena, colony, trip));
    if (!trip->work_ticks)
        return shown;
    const Node *node = trip->node == NONE ? NULL : &colony->nodes[trip->node];
    int64_t from = trip->left_at + trip->out_ticks;
    value_add(
        arena, &shown, "work",
        view_work(arena, from, from + trip->work_ticks,
                  node ? view_middle(tile_of(node->x, node->y)) : view_middle_of(&colony->buildings[trip->workplace])));
    return shown;
}
