/* Writes that are not on disk yet, ordered by key. Private to the store. */
#pragma once

#include "base/hash.h"
#include "base/rng.h"

enum { BATCH_LEVELS = 12 };

typedef struct Write {
    const char *key;
    void *bytes; /* owned; NULL deletes the row */
    size_t size;
    uint64_t hash;
    struct Write *chain;  /* in its bucket */
    struct Write *next[]; /* next[0] is the following key */
} Write;

/* A skip list, with a hash table for finding one key. A zeroed Batch is empty and ready. */
typedef struct Batch {
    Write *first[BATCH_LEVELS];
    Write **buckets;
    size_t count, bucket_count;
    size_t bytes; /* kept by whoever sets a Write's bytes */
    Rng heights;
} Batch;

/* The nearest write past `key` in the given direction, or at it when `inclusive`. */
Write *batch_seek(Batch *batch, const char *key, bool inclusive, bool reverse);

/* A key with its hash, which serves for both batches. */
typedef struct HashedKey {
    const char *text;
    size_t size;
    uint64_t hash;
} HashedKey;

static inline HashedKey hashed_key(const char *text)
{
    size_t size = strlen(text);
    return (HashedKey){text, size, hash_bytes(text, size)};
}

Write *batch_find(const Batch *batch, HashedKey key);
/* `key` is not in the batch yet. */
Write *batch_insert(Batch *batch, HashedKey key);
void batch_remove(Batch *batch, Write *write);
void batch_clear(Batch *batch);
