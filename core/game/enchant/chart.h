/* A curve as an SVG picture. Pure. */
#pragma once

#include "base/text.h"

typedef struct ChartPoint {
    int level;
    double chance; /* in percent, or below 0 if no scroll attempts this level */
    double mean, median, unlucky;
} ChartPoint;

/* `points` are of rising levels, and there is at least one. */
const char *chart_svg(Arena *arena, const char *title, const ChartPoint *points, size_t count);
