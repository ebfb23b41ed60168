#include "features/world/stride.h"

#include <math.h>

/* Clocks drift, and clients round what they send. */
static const double TOLERANCE = 1.05;

static double ms_to_edge(double from, double velocity, double room_size)
{
    return velocity == 0 ? COURSE_MAX_MS : ((velocity > 0 ? room_size : 0) - from) / velocity * 1000;
}

Course course_set(Point from, Point velocity, double tiles_per_second, double room_size, int64_t now_ms)
{
    double speed = hypot(velocity.x, velocity.y);
    if (speed > tiles_per_second)
        velocity = (Point){velocity.x * tiles_per_second / speed, velocity.y * tiles_per_second / speed};
    double ms = fmin(ms_to_edge(from.x, velocity.x, room_size), ms_to_edge(from.y, velocity.y, room_size));
    return (Course){from, velocity, now_ms, now_ms + (int64_t)fmax(fmin(ms, COURSE_MAX_MS), 0)};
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
