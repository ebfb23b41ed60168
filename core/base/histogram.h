/* Counts durations by size, as Prometheus does. */
#pragma once

#include "base/memory.h"

enum { HISTOGRAM_BOUNDS = 11 };
extern const int HISTOGRAM_BOUNDS_MS[HISTOGRAM_BOUNDS];

/* A zeroed Histogram is empty and ready. */
typedef struct Histogram {
    int64_t at_most[HISTOGRAM_BOUNDS], count;
    double sum_ms;
} Histogram;

void histogram_add(Histogram *histogram, double ms);
