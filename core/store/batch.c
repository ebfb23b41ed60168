#include "store/batch.h"

/* Finds, on each level, the link to the first write whose key is not below `key`. Returns the write before it. */
static Write *descend(Batch *batch, const char *key, Write **links[BATCH_LEVELS])
{
    Write *before = NULL;
    const Write *not_below = NULL; /* often next on the level below too, and then it need not be compared again */
    for (int level = BATCH_LEVELS - 1; level >= 0; level--) {
        Write **link = before ? &before->next[level] : &batch->first[level];
        while (*link && *link != not_below && strcmp((*link)->key, key) < 0) {
            before = *link;
            link = &before->next[level];
        }
        links[level] = link;
        not_below = *link;
    }
    return before;
}

Write *batch_seek(Batch *batch, const char *key, bool inclusive, bool reverse)
{
    Write **links[BATCH_LEVELS];
    Write *before = descend(batch, key, links), *at = *links[0];
    bool exact = at && strcmp(at->key, key) == 0;
    if (exact && inclusive)
        return at;
    if (reverse)
        return before;
    return exact ? at->next[0] : at;
}

static Write **bucket_of(const Batch *batch, uint64_t hash)
{
    return &batch->buckets[hash & (batch->bucket_count - 1)];
}

Write *batch_find(const Batch *batch, HashedKey key)
{
    Write *write = batch->count ? *bucket_of(batch, key.hash) : NULL;
    while (write && (write->hash != key.hash || strcmp(write->key, key.text) != 0))
        write = write->chain;
    return write;
}

static void add_to_bucket(const Batch *batch, Write *write)
{
    write->chain = *bucket_of(batch, write->hash);
    *bucket_of(batch, write->hash) = write;
}

static void grow(Batch *batch)
{
    free(batch->buckets);
    batch->bucket_count = MAX(batch->bucket_count * 4, 64);
    batch->buckets = memory_new(batch->bucket_count * sizeof(Write *));
    for (Write *write = batch->first[0]; write; write = write->next[0])
        add_to_bucket(batch, write);
}

Write *batch_insert(Batch *batch, HashedKey key)
{
    if (batch->count++ >= batch->bucket_count)
        grow(batch);
    size_t height = 1;
    for (uint64_t bits = rng_next(&batch->heights); height < BATCH_LEVELS && bits % 4 == 0; bits /= 4)
        height++;
    Write *write = memory_new(sizeof *write + height * sizeof(Write *) + key.size + 1);
    write->key = memcpy(&write->next[height], key.text, key.size);
    write->hash = key.hash;

    Write **links[BATCH_LEVELS];
    descend(batch, key.text, links);
    for (size_t level = 0; level < height; level++) {
        write->next[level] = *links[level];
        *links[level] = write;
    }
    add_to_bucket(batch, write);
    return write;
}

void batch_remove(Batch *batch, Write *write)
{
    Write **links[BATCH_LEVELS];
    descend(batch, write->key, links);
    for (size_t level = 0; level < BATCH_LEVELS && *links[level] == write; level++)
        *links[level] = write->next[level];
    Write **link = bucket_of(batch, write->hash);
    while (*link != write)
        link = &(*link)->chain;
    *link = write->chain;
    batch->count--;
    free(write->bytes);
    free(write);
}

void batch_clear(Batch *batch)
{
    for (Write *write = batch->first[0], *next; write; write = next) {
        next = write->next[0];
        free(write->bytes);
        free(write);
    }
    free(batch->buckets);
    *batch = (Batch){.heights = batch->heights};
}
