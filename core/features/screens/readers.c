#include "features/screens/readers.h"

#include "store/tx.h"

static void free_set(void *set)
{
    map_free(set, NULL);
    free(set);
}

void readers_add(Readers *readers, Value keys, const char *name, void *reader)
{
    EACH_ITEM (key, keys) {
        if (!map_get(&readers->by_key, key->text))
            map_put(&readers->by_key, key->text, NEW(Map));
        map_put(map_get(&readers->by_key, key->text), name, reader);
    }
}

void readers_remove(Readers *readers, Value keys, const char *name)
{
    EACH_ITEM (key, keys) {
        Map *set = map_get(&readers->by_key, key->text);
        if (set && map_remove(set, name) && !set->count)
            free_set(map_remove(&readers->by_key, key->text));
    }
}

static void visit_set(const Map *set, void (*visit)(void *reader))
{
    for (const MapEntry *entry = set ? set->oldest : NULL; entry; entry = entry->newer)
        visit(entry->value);
}

/* A scan is recorded as its prefix, which ends in '/'. So a key's readers are found with one look-up for each of its
 * slashes, however many readers there are. */
void readers_visit(const Readers *readers, const char *key, void (*visit)(void *reader))
{
    if (!readers->by_key.count)
        return;
    char prefix[TX_MAX_KEY_BYTES + 1];
    for (const char *slash = strchr(key, '/'); slash; slash = strchr(slash + 1, '/')) {
        size_t size = (size_t)(slash + 1 - key);
        memcpy(prefix, key, size);
        prefix[size] = '\0';
        visit_set(map_get(&readers->by_key, prefix), visit);
    }
    visit_set(map_get(&readers->by_key, key), visit);
}

void readers_free(Readers *readers)
{
    map_free(&readers->by_key, free_set);
}
