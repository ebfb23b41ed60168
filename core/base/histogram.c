#include "base/histogram.h"

const int HISTOGRAM_BOUNDS_MS[HISTOGRAM_BOUNDS] = {1, 2, 5, 10, 25, 50, 100, 200, 333, 1000, 5000};

void histogram_add(Histogram *histogram, double ms)
{
    for (int i = HISTOGRAM_BOUNDS - 1; i >= 0 && ms <= HISTOGRAM_BOUNDS_MS[i]; i--)
        histogram->at_most[i]++;
    histogram->count++;
    histogram->sum_ms += ms;
}
