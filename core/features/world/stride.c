#include "features/world/stride.h"

/* Clocks drift, and clients round what they send. */
static const double TOLERANCE = 1.05;

/* The longest report that may have gone round a corner. */
static const double MAX_CORNER_TILES = 4;

Course course_set(Point from, Point velocity, double tiles_per_second, const Grid *grid, int64_t now_ms)
{
    double speed = hypot(velocity.x, velocity.y), allowed = fmin(speed, tiles_per_second);
    if (allowed == 0)
        return (Course){.from = from, .from_ms = now_ms, .to_ms = now_ms};
    velocity = (Point){velocity.x * allowed / speed, velocity.y * allowed / speed};
    Point end = {from.x + velocity.x * COURSE_MAX_MS / 1000, from.y + velocity.y * COURSE_MAX_MS / 1000};
    double ms = point_distance(from, grid_advance(grid, from, end, BLOCKS_WALKING)) / allowed * 1000;
    return (Course){.from = from, .velocity = velocity, .from_ms = now_ms, .to_ms = now_ms + (int64_t)(ms + 1e-6)};
}

static bool gets_there(const Grid *grid, Point from, Point to)
{
    return point_distance(grid_advance(grid, from, to, BLOCKS_WALKING), to) == 0;
}

/* Reports come some way apart, so the line between two honest ones can cut a corner that the walker went round. */
Point stride_past_walls(const Grid *grid, Point from, Point to, Point *corner)
{
    *corner = from;
    Point stopped = grid_advance(grid, from, to, BLOCKS_WALKING), corners[] = {{from.x, to.y}, {to.x, from.y}};
    if (point_distance(stopped, to) == 0 || point_distance(from, to) > MAX_CORNER_TILES)
        return stopped;
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        if (gets_there(grid, from, corners[i]) && gets_there(grid, corners[i], to)) {
            *corner = corners[i];
            return to;
        }
    }
    return stopped;
}

Point course_place(const Course *course, int64_t now_ms)
{
    double seconds = (double)(MIN(now_ms, course->to_ms) - course->from_ms) / 1000;
    return (Point){course->from.x + course->velocity.x * seconds, course->from.y + course->velocity.y * seconds};
}

bool stride(Point *at, Point to, double tiles_per_second, Bucket *allowance, int64_t now_ms)
{
    Rate rate = {tiles_per_second * TOLERANCE, tiles_per_second * STRIDE_SAVED_SECONDS};
    double wanted = hypot(to.x - at->x, to.y - at->y), left = bucket_left(allowance, rate, now_ms);
    double allowed = MIN(wanted, MAX(left, 0));
    allowance->spent += allowed;
    if (allowed < wanted)
        to = (Point){at->x + (to.x - at->x) * allowed / wanted, at->y + (to.y - at->y) * allowed / wanted};
    *at = to;
    return allowed >= wanted;
}

double distance_to_tiles(Point from, int64_t x, int64_t y, int64_t width, int64_t height)
{
    double across = MAX((double)x - from.x, from.x - (double)(x + width));
    double down = MAX((double)y - from.y, from.y - (double)(y + height));
    return hypot(MAX(across, 0), MAX(down, 0));
}
