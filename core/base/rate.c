#include "base/rate.h"

double bucket_left(Bucket *bucket, Rate rate, int64_t now_ms)
{
    double refill = (double)(now_ms - bucket->at_ms) * rate.per_second / 1000;
    *bucket = (Bucket){MAX(bucket->spent - refill, 0), now_ms};
    return rate.burst - bucket->spent;
}

bool bucket_take(Bucket *bucket, Rate rate, int64_t now_ms)
{
    if (bucket_left(bucket, rate, now_ms) < 1)
        return false;
    bucket->spent += 1;
    return true;
}

Bucket *limiter_bucket(Limiter *limiter, const char *key, Rate rate, int64_t now_ms)
{
    Bucket *bucket = map_touch(&limiter->buckets, key);
    if (bucket)
        return bucket;
    /* Each use moves a bucket to the back, so the idle ones gather at the front. */
    MAP_EACH (entry, &limiter->buckets) {
        if (bucket_left(entry->value, rate, now_ms) < rate.burst)
            break;
        free(map_remove(&limiter->buckets, entry->key));
    }
    map_put(&limiter->buckets, key, bucket = NEW(Bucket));
    return bucket;
}

bool limiter_take(Limiter *limiter, const char *key, Rate rate, int64_t now_ms)
{
    return bucket_take(limiter_bucket(limiter, key, rate, now_ms), rate, now_ms);
}

void limiter_free(Limiter *limiter)
{
    map_free(&limiter->buckets, free);
}
