/* A hash map from text to pointers that remembers the order of insertion. Keys may come from clients. */
#pragma once

#include "base/memory.h"

typedef struct MapEntry {
    struct MapEntry *chain, *older, *newer;
    uint64_t hash;
    void *value;
    char key[];
} MapEntry;

/* A zeroed Map is empty and ready. It copies keys and never frees values by itself. */
typedef struct Map {
    MapEntry **buckets;
    MapEntry *oldest, *newest;
    size_t count, bucket_count;
} Map;

void *map_get(const Map *map, const char *key);
void map_put(Map *map, const char *key, void *value);
/* Returns the value that was there, or NULL. */
void *map_remove(Map *map, const char *key);
/* Makes the key the newest, and returns its value or NULL. */
void *map_touch(Map *map, const char *key);
/* The oldest value, or NULL. */
void *map_first(const Map *map);
/* Empties the map, passing each value to `release` unless that is NULL. */
void map_free(Map *map, void (*release)(void *value));

/* Oldest first. The body may remove the current entry, and no other. */
#define MAP_EACH(entry, map)                                                                                           \
    for (MapEntry *entry = (map)->oldest, *entry##_next; entry && (entry##_next = entry->newer, true);                 \
         entry = entry##_next)
