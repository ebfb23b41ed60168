#include "host/world/stride.h"

#include <math.h>

/* Clocks drift, and clients round what they send. */
static const double TOLERANCE = 1.05;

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
