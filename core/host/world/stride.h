/* The speed clamp. Pure.
 *
 * Walking spends an allowance of distance that refills at the walking speed. What has built up covers messages
 * that are late and then arrive together, so an honest player is never corrected. */
#pragma once

#include "base/rate.h"

enum { STRIDE_SAVED_SECONDS = 2 };

typedef struct Point {
    double x, y;
} Point;

/* Moves `at` towards `to` as far as the allowance goes. Returns false if that is short of it. */
bool stride(Point *at, Point to, double tiles_per_second, Bucket *allowance, int64_t now_ms);
/* From a point to the nearest part of a rectangle of tiles. */
double distance_to_tiles(Point from, int64_t x, int64_t y, int64_t width, int64_t height);
