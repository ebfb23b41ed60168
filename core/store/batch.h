/* Writes that are not on disk yet. Private to the store. */
#pragma once

#include "base/hash.h"
#include "base/map.h"
#include "base/rng.h"

enum { BATCH_LEVELS = 12 };

typedef struct Write {
    const char *key; /* with its table's name */
    void *bytes;     /* owned; NULL deletes the row */
    size_t size;
    uint64_t hash;
    struct Write *chain;  /* in its bucket */
    struct Write *next[]; /* after a seek, next[0] is the following key of its table */
} Write;

/* A hash table finds one key. A table's writes are put in order only when it is scanned, which most never are.
 * A zeroed Batch is empty and ready. */
typedef struct Batch {
    Map tables; /* name → its writes */
    Write **buckets;
    size_t count, bucket_count;
    size_t bytes; /* kept by whoever sets a Write's bytes */
    Rng heights;
} Batch;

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
/* The table's nearest write past `key` in the given direction, or at it when `inclusive`. */
Write *batch_seek(Batch *batch, const char *table, const char *key, bool inclusive, bool reverse);
/* All `count` writes, in order of key. Free the list. One thread may call this while another finds and seeks. */
const Write **batch_sorted(const Batch *batch);

/* `key` is not in the batch yet. */
Write *batch_insert(Batch *batch, const char *table, HashedKey key);
/* Takes back the table's latest insertion. */
void batch_remove_latest(Batch *batch, const char *table);
/* `to` is empty. */
void batch_copy(Batch *to, const Batch *from);
void batch_clear(Batch *batch);
