/* What is believed of a client's report of where it has walked. Pure.
 *
 * Walking spends an allowance of distance that refills at the walking speed. What has built up covers messages
 * that are late and then arrive together, so an honest player is never corrected. */
#pragma once

#include "base/rate.h"
#include "features/world/grid.h"

enum { STRIDE_SAVED_SECONDS = 2, COURSE_MAX_MS = 1500 };

/* Where a walker was last reported, and how they have been going since. Zeroed but for `from`, they stand there. */
typedef struct Course {
    Point from, velocity; /* in tiles a second */
    int64_t from_ms, to_ms;
} Course;

/* No faster than the limit, and ending after COURSE_MAX_MS or at the first thing in the way. */
Course course_set(Point from, Point velocity, double tiles_per_second, const Grid *grid, int64_t now_ms);
Point course_place(const Course *course, int64_t now_ms);

/* Moves `at` towards `to` as far as the allowance goes. Returns false if that is short of it. */
bool stride(Point *at, Point to, double tiles_per_second, Bucket *allowance, int64_t now_ms);
/* How far a walker who reports being at `to` can have come: all the way, or as far as a wall. `corner` is where they
 * turned on the way, or else `from`. */
Point stride_past_walls(const Grid *grid, Point from, Point to, Point *corner);
/* From a point to the nearest part of a rectangle of tiles. */
double distance_to_tiles(Point from, int64_t x, int64_t y, int64_t width, int64_t height);
