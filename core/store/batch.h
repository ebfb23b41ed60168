/* Writes that are not on disk yet, ordered by key. Private to the store. */
#pragma once

#include "base/map.h"
#include "base/rng.h"

enum { BATCH_LEVELS = 12 };

typedef struct Write {
    const char *key;
    void *bytes; /* owned; NULL deletes the row */
    size_t size;
    struct Write *next[]; /* next[0] is the following key */
} Write;

/* A skip list, with a map for finding one key. A zeroed Batch is empty and ready. */
typedef struct Batch {
    Write *first[BATCH_LEVELS];
    Map by_key;
    size_t bytes; /* kept by whoever sets a Write's bytes */
    Rng heights;
} Batch;

/* The nearest write past `key` in the given direction, or at it when `inclusive`. */
Write *batch_seek(Batch *batch, const char *key, bool inclusive, bool reverse);
Write *batch_find(Batch *batch, const char *key);
/* `key` is not in the batch yet. */
Write *batch_insert(Batch *batch, const char *key);
void batch_remove(Batch *batch, Write *write);
void batch_clear(Batch *batch);
