#include "base/map.h"

#include "base/hash.h"

static uint64_t hash_of(const char *key)
{
    return hash_bytes(key, strlen(key));
}

/* The link that points at the key's entry, or the NULL that ends its chain. */
static MapEntry **find(const Map *map, const char *key, uint64_t hash)
{
    MapEntry **link = &map->buckets[hash & (map->bucket_count - 1)];
    while (*link && ((*link)->hash != hash || strcmp((*link)->key, key) != 0))
        link = &(*link)->chain;
    return link;
}

static void grow(Map *map)
{
    free(map->buckets);
    map->bucket_count = MAX(map->bucket_count * 2, 8);
    map->buckets = memory_new(map->bucket_count * sizeof(MapEntry *));
    for (MapEntry *entry = map->oldest; entry; entry = entry->newer) {
        MapEntry **bucket = &map->buckets[entry->hash & (map->bucket_count - 1)];
        entry->chain = *bucket;
        *bucket = entry;
    }
}

static void append(Map *map, MapEntry *entry)
{
    entry->older = map->newest;
    entry->newer = NULL;
    *(map->newest ? &map->newest->newer : &map->oldest) = entry;
    map->newest = entry;
}

static void detach(Map *map, const MapEntry *entry)
{
    *(entry->older ? &entry->older->newer : &map->oldest) = entry->newer;
    *(entry->newer ? &entry->newer->older : &map->newest) = entry->older;
}

void *map_touch(Map *map, const char *key)
{
    MapEntry *entry = map->count ? *find(map, key, hash_of(key)) : NULL;
    if (!entry)
        return NULL;
    detach(map, entry);
    append(map, entry);
    return entry->value;
}

void *map_get(const Map *map, const char *key)
{
    const MapEntry *entry = map->count ? *find(map, key, hash_of(key)) : NULL;
    return entry ? entry->value : NULL;
}

void map_put(Map *map, const char *key, void *value)
{
    if (map->count >= map->bucket_count)
        grow(map);
    uint64_t hash = hash_of(key);
    MapEntry **link = find(map, key, hash);
    if (!*link) {
        size_t size = strlen(key) + 1;
        MapEntry *entry = memory_new(sizeof *entry + size);
        memcpy(entry->key, key, size);
        entry->hash = hash;
        append(map, *link = entry);
        map->count++;
    }
    (*link)->value = value;
}

void *map_remove(Map *map, const char *key)
{
    MapEntry **link = map->count ? find(map, key, hash_of(key)) : NULL;
    if (!link || !*link)
        return NULL;
    MapEntry *entry = *link;
    *link = entry->chain;
    detach(map, entry);
    map->count--;
    void *value = entry->value;
    free(entry);
    return value;
}

void *map_first(const Map *map)
{
    return map->oldest ? map->oldest->value : NULL;
}

void map_free(Map *map, void (*release)(void *value))
{
    MAP_EACH (entry, map) {
        if (release)
            release(entry->value);
        free(entry);
    }
    free(map->buckets);
    *map = (Map){0};
}
