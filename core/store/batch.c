#include "store/batch.h"

typedef struct TableWrites {
    Write **writes; /* as they were inserted */
    size_t count, capacity;
    size_t listed;              /* so many of the first are in the skip list */
    Write *first[BATCH_LEVELS]; /* of the skip list */
} TableWrites;

/* Finds, on each level, the link to the first write whose key is not below `key`. Returns the write before it. */
static Write *descend(TableWrites *table, const char *key, Write **links[BATCH_LEVELS])
{
    Write *before = NULL;
    const Write *not_below = NULL; /* often next on the level below too, and then it need not be compared again */
    for (int level = BATCH_LEVELS - 1; level >= 0; level--) {
        Write **link = before ? &before->next[level] : &table->first[level];
        while (*link && *link != not_below && strcmp((*link)->key, key) < 0) {
            before = *link;
            link = &before->next[level];
        }
        links[level] = link;
        not_below = *link;
    }
    return before;
}

/* The key is stored just after the links. */
static size_t height_of(const Write *write)
{
    return (size_t)(write->key - (const char *)write->next) / sizeof(Write *);
}

static void list_the_rest(TableWrites *table)
{
    for (; table->listed < table->count; table->listed++) {
        Write **links[BATCH_LEVELS], *write = table->writes[table->listed];
        descend(table, write->key, links);
        for (size_t level = 0; level < height_of(write); level++) {
            write->next[level] = *links[level];
            *links[level] = write;
        }
    }
}

Write *batch_seek(Batch *batch, const char *table, const char *key, bool inclusive, bool reverse)
{
    TableWrites *own = map_get(&batch->tables, table);
    if (!own)
        return NULL;
    list_the_rest(own);
    Write **links[BATCH_LEVELS];
    Write *before = descend(own, key, links), *at = *links[0];
    bool exact = at && strcmp(at->key, key) == 0;
    if (exact && inclusive)
        return at;
    if (reverse)
        return before;
    return exact ? at->next[0] : at;
}

static int compare_keys(const void *a, const void *b)
{
    return strcmp((*(const Write *const *)a)->key, (*(const Write *const *)b)->key);
}

/* A key begins with its table's name, so any write can stand for its table. */
static int compare_tables(const void *a, const void *b)
{
    return compare_keys((*(const TableWrites *const *)a)->writes, (*(const TableWrites *const *)b)->writes);
}

const Write **batch_sorted(const Batch *batch)
{
    SCRATCH(arena);
    const TableWrites **tables = ARENA_ARRAY(&arena, const TableWrites *, batch->tables.count);
    size_t count = 0;
    MAP_EACH (entry, &batch->tables)
        if (((const TableWrites *)entry->value)->count)
            tables[count++] = entry->value;
    qsort(tables, count, sizeof(TableWrites *), compare_tables);
    const Write **sorted = memory_take(batch->count * sizeof(Write *)), **end = sorted;
    for (size_t i = 0; i < count; end += tables[i++]->count) {
        memcpy(end, tables[i]->writes, tables[i]->count * sizeof(Write *));
        qsort(end, tables[i]->count, sizeof(Write *), compare_keys);
    }
    return sorted;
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

static void grow_buckets(Batch *batch)
{
    free(batch->buckets);
    batch->bucket_count = MAX(batch->bucket_count * 4, 64);
    batch->buckets = memory_new(batch->bucket_count * sizeof(Write *));
    MAP_EACH (entry, &batch->tables) {
        const TableWrites *table = entry->value;
        for (size_t i = 0; i < table->count; i++)
            add_to_bucket(batch, table->writes[i]);
    }
}

static void add_to_table(Batch *batch, const char *table, Write *write)
{
    TableWrites *own = map_get(&batch->tables, table);
    if (!own)
        map_put(&batch->tables, table, own = NEW(TableWrites));
    if (own->count == own->capacity) {
        own->capacity = MAX(own->capacity * 2, 8);
        own->writes = memory_resize(own->writes, own->capacity * sizeof(Write *));
    }
    own->writes[own->count++] = write;
}

Write *batch_insert(Batch *batch, const char *table, HashedKey key)
{
    /* Most keys that are looked for are not here, and an empty bucket is the quickest way to say so. */
    if (2 * batch->count++ >= batch->bucket_count)
        grow_buckets(batch);
    size_t height = 1;
    for (uint64_t bits = rng_next(&batch->heights); height < BATCH_LEVELS && bits % 4 == 0; bits /= 4)
        height++;
    Write *write = memory_new(sizeof *write + height * sizeof(Write *) + key.size + 1);
    write->key = memcpy(&write->next[height], key.text, key.size);
    write->hash = key.hash;
    add_to_table(batch, table, write);
    add_to_bucket(batch, write);
    return write;
}

static void free_write(Write *write)
{
    free(write->bytes);
    free(write);
}

void batch_remove_latest(Batch *batch, const char *table)
{
    TableWrites *own = map_get(&batch->tables, table);
    Write *write = own->writes[--own->count];
    if (own->listed > own->count) {
        Write **links[BATCH_LEVELS];
        descend(own, write->key, links);
        for (size_t level = 0; level < height_of(write); level++)
            *links[level] = write->next[level];
        own->listed--;
    }
    Write **link = bucket_of(batch, write->hash);
    while (*link != write)
        link = &(*link)->chain;
    *link = write->chain;
    batch->count--;
    free_write(write);
}

void batch_copy(Batch *to, const Batch *from)
{
    MAP_EACH (entry, &from->tables) {
        const TableWrites *table = entry->value;
        for (size_t i = 0; i < table->count; i++) {
            const Write *write = table->writes[i];
            Write *copy = batch_insert(to, entry->key, hashed_key(write->key));
            copy->bytes = write->bytes ? memory_copy(write->bytes, write->size) : NULL;
            copy->size = write->size;
        }
    }
}

static void free_table(void *data)
{
    TableWrites *table = data;
    for (size_t i = 0; i < table->count; i++)
        free_write(table->writes[i]);
    free(table->writes);
    free(table);
}

void batch_clear(Batch *batch)
{
    map_free(&batch->tables, free_table);
    free(batch->buckets);
    *batch = (Batch){.heights = batch->heights};
}
