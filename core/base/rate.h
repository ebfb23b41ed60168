/* Token buckets: an allowance that refills at a steady rate, up to a burst. */
#pragma once

#include "base/map.h"

typedef struct Rate {
    double per_second, burst;
} Rate;

/* A zeroed Bucket is full. */
typedef struct Bucket {
    double spent;
    int64_t at_ms;
} Bucket;

/* What is left at `now_ms`. Negative after an overdraft. */
double bucket_left(Bucket *bucket, Rate rate, int64_t now_ms);
/* Spends one if there is one. */
bool bucket_take(Bucket *bucket, Rate rate, int64_t now_ms);

/* One bucket for each key, such as an address. A zeroed Limiter is ready. */
typedef struct Limiter {
    Map buckets;
} Limiter;

/* Valid until the next call. Buckets that have refilled are forgotten along the way. */
Bucket *limiter_bucket(Limiter *limiter, const char *key, Rate rate, int64_t now_ms);
bool limiter_take(Limiter *limiter, const char *key, Rate rate, int64_t now_ms);
void limiter_free(Limiter *limiter);
