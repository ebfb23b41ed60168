#include "base/rng.h"
#include "features/actors/paths.h"
#include "features/world/stride.h"
#include "unit.h"

enum { SIDE = 24, TILES = SIDE * SIDE, MAPS = 150, NO_WAY = 1 << 20 };

typedef struct RandomMap {
    uint8_t obstacles[TILES];
    Grid grid;
    Rng rng;
} RandomMap;

static void scatter(RandomMap *map, uint64_t seed)
{
    map->rng = (Rng){seed};
    for (int i = 0; i < TILES; i++)
        map->obstacles[i] = rng_below(&map->rng, 100) < 10 + seed % 30 ? BLOCKS_WALKING | BLOCKS_SIGHT : 0;
    map->grid = (Grid){.width = SIDE, .height = SIDE, .obstacles = map->obstacles, .revision = seed};
}

/* On a grid of quarters, so that many lie exactly on edges and corners. */
static Point open_point(RandomMap *map)
{
    for (;;) {
        Point at = {(double)rng_below(&map->rng, 4 * SIDE) / 4, (double)rng_below(&map->rng, 4 * SIDE) / 4};
        if (grid_is_open(&map->grid, at))
            return at;
    }
}

static bool can_step(const Grid *grid, int x, int y, int across, int down)
{
    return !grid_blocks(grid, x + across, y + down, BLOCKS_WALKING) &&
           !grid_blocks(grid, x + across, y, BLOCKS_WALKING) && !grid_blocks(grid, x, y + down, BLOCKS_WALKING);
}

/* Relaxes every step until nothing changes. */
static void plain_distances(const Grid *grid, Point goal, int *costs)
{
    for (int i = 0; i < TILES; i++)
        costs[i] = i == (int)goal.y * SIDE + (int)goal.x ? 0 : NO_WAY;
    for (bool changed = true; changed;) {
        changed = false;
        for (int i = 0; i < TILES * 9; i++) {
            int tile = i / 9, across = i % 3 - 1, down = i / 3 % 3 - 1, cost = costs[tile] + (across && down ? 14 : 10);
            if (!can_step(grid, tile % SIDE, tile / SIDE, across, down) || cost >= costs[tile + down * SIDE + across])
                continue;
            costs[tile + down * SIDE + across] = cost;
            changed = true;
        }
    }
}

/* Follows the way to its end, a few tiles' work at a time, and gives what it cost. */
static int cost_of_way(Pathfinder *finder, const Grid *grid, Point from, Point to)
{
    int cost = 0, x = (int)from.x, y = (int)from.y;
    for (Path path = {.count = 0}; !path.reaches_goal;) {
        int work = 25;
        PathResult result =
            path_find(finder, (PathRequest){.grid = grid, .from = tile_centre(x, y), .to = to, .work = &work}, &path);
        assert_true(work > -TILES);
        if (result == PATH_NONE)
            return NO_WAY;
        for (int turn = 0; result == PATH_FOUND && turn < path.count; turn++) {
            int across = (path.turns[turn].x > x) - (path.turns[turn].x < x);
            int down = (path.turns[turn].y > y) - (path.turns[turn].y < y);
            for (; x != path.turns[turn].x || y != path.turns[turn].y; x += across, y += down) {
                assert_true(can_step(grid, x, y, across, down));
                cost += across && down ? 14 : 10;
            }
        }
    }
    return cost;
}

TEST(a_shared_search_that_is_often_interrupted_gives_each_asker_a_shortest_way)
{
    Pathfinder *finder = pathfinder_new();
    RandomMap map;
    int costs[TILES], unreachable = 0;
    for (uint64_t seed = 1; seed <= MAPS; seed++) {
        scatter(&map, seed);
        Point goal = open_point(&map);
        plain_distances(&map.grid, goal, costs);
        for (int asker = 0; asker < 8; asker++) {
            Point from = open_point(&map);
            assert_int_equal(cost_of_way(finder, &map.grid, from, goal), costs[(int)from.y * SIDE + (int)from.x]);
            unreachable += costs[(int)from.y * SIDE + (int)from.x] == NO_WAY;
        }
    }
    assert_true(unreachable > 0);
    pathfinder_free(finder);
}

TEST(no_report_or_course_takes_a_walker_where_there_is_no_way)
{
    RandomMap map;
    int costs[TILES], stopped = 0;
    for (uint64_t seed = 1; seed <= MAPS; seed++) {
        scatter(&map, seed);
        Point at = open_point(&map);
        plain_distances(&map.grid, at, costs);
        for (int move = 0; move < 300; move++) {
            Point by = {(double)rng_below(&map.rng, 17) / 4 - 2, (double)rng_below(&map.rng, 17) / 4 - 2};
            Point to = {at.x + by.x, at.y + by.y};
            Course course = course_set(at, by, 5, &map.grid, 0);
            at = stride_past_walls(&map.grid, at, to, &(Point){0});
            stopped += point_distance(at, to) > 0;
            for (int i = 0; i < 2; i++) {
                Point reached = i ? at : course_place(&course, COURSE_MAX_MS);
                assert_true(grid_is_open(&map.grid, reached));
                assert_int_not_equal(costs[(int)reached.y * SIDE + (int)reached.x], NO_WAY);
            }
        }
    }
    assert_true(stopped > 0);
}

TEST(sight_passes_low_things_and_ends_in_a_wall_but_not_beyond_it)
{
    const uint8_t obstacles[] = {0, BLOCKS_WALKING, 0, BLOCKS_WALKING | BLOCKS_SIGHT, 0};
    Grid grid = {.width = 5, .height = 1, .obstacles = obstacles};
    assert_true(grid_sees(&grid, tile_centre(0, 0), tile_centre(2, 0)));
    assert_true(grid_sees(&grid, tile_centre(0, 0), tile_centre(3, 0)));
    assert_false(grid_sees(&grid, tile_centre(0, 0), tile_centre(4, 0)));
    assert_false(grid_is_walkable(&grid, tile_centre(0, 0), tile_centre(2, 0), 0.3));
}

RUN(CASE(a_shared_search_that_is_often_interrupted_gives_each_asker_a_shortest_way),
    CASE(no_report_or_course_takes_a_walker_where_there_is_no_way),
    CASE(sight_passes_low_things_and_ends_in_a_wall_but_not_beyond_it))
