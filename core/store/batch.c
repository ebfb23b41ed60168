#include "store/batch.h"

/* Finds, on each level, the link to the first write whose key is not below `key`. Returns the write before it. */
static Write *descend(Batch *batch, const char *key, Write **links[BATCH_LEVELS])
{
    Write *before = NULL;
    for (int level = BATCH_LEVELS - 1; level >= 0; level--) {
        Write **link = before ? &before->next[level] : &batch->first[level];
        while (*link && strcmp((*link)->key, key) < 0) {
            before = *link;
            link = &before->next[level];
        }
        links[level] = link;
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

Write *batch_find(Batch *batch, const char *key)
{
    return map_get(&batch->by_key, key);
}

Write *batch_insert(Batch *batch, const char *key)
{
    size_t height = 1, key_size = strlen(key) + 1;
    for (uint64_t bits = rng_next(&batch->heights); height < BATCH_LEVELS && bits % 4 == 0; bits /= 4)
        height++;
    Write *write = memory_new(sizeof *write + height * sizeof(Write *) + key_size);
    write->key = memcpy(&write->next[height], key, key_size);

    Write **links[BATCH_LEVELS];
    descend(batch, key, links);
    for (size_t level = 0; level < height; level++) {
        write->next[level] = *links[level];
        *links[level] = write;
    }
    map_put(&batch->by_key, key, write);
    return write;
}

void batch_remove(Batch *batch, Write *write)
{
    Write **links[BATCH_LEVELS];
    descend(batch, write->key, links);
    for (size_t level = 0; level < BATCH_LEVELS && *links[level] == write; level++)
        *links[level] = write->next[level];
    map_remove(&batch->by_key, write->key);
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
    map_free(&batch->by_key, NULL);
    *batch = (Batch){.heights = batch->heights};
}
