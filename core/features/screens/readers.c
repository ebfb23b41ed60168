#include "features/screens/readers.h"

/* The link to the first read with this hash, or the NULL that ends its bucket's chain. */
static Read **find(const Readers *readers, uint64_t hash)
{
    Read **link = &readers->buckets[hash & (readers->bucket_count - 1)];
    while (*link && (*link)->hash != hash)
        link = &(*link)->chain;
    return link;
}

static void grow(Readers *readers)
{
    Readers old = *readers;
    readers->bucket_count = MAX(old.bucket_count * 2, 64);
    readers->buckets = memory_new(readers->bucket_count * sizeof(Read *));
    for (size_t i = 0; i < old.bucket_count; i++) {
        for (Read *first = old.buckets[i], *next; first; first = next) {
            next = first->chain;
            first->chain = NULL;
            *find(readers, first->hash) = first;
        }
    }
    free(old.buckets);
}

/* Puts a whole ring at the end of another, which may be NULL. */
static void append_ring(Read **first, Read *ring)
{
    if (!*first) {
        *first = ring;
        return;
    }
    Read *last = (*first)->previous, *ring_last = ring->previous;
    last->next = ring;
    ring->previous = last;
    ring_last->next = *first;
    (*first)->previous = ring_last;
}

void readers_add(Readers *readers, Read *read)
{
    if (readers->ring_count >= readers->bucket_count)
        grow(readers);
    Read **link = find(readers, read->hash);
    readers->ring_count += !*link;
    read->next = read->previous = read;
    read->chain = NULL;
    append_ring(link, read);
}

void readers_remove(Readers *readers, Read *read)
{
    if (!read->next)
        return;
    Read **link = find(readers, read->hash), *heir = read->next == read ? NULL : read->next;
    if (readers->outdated == read) {
        readers->outdated = heir;
    } else if (*link == read && heir) {
        heir->chain = read->chain;
        *link = heir;
    } else if (*link == read) {
        *link = read->chain;
        readers->ring_count--;
    }
    read->previous->next = read->next;
    read->next->previous = read->previous;
    read->next = read->previous = NULL;
}

static void outdate(Readers *readers, const char *key, size_t size)
{
    Read **link = find(readers, hash_bytes(key, size)), *ring = *link;
    if (!ring)
        return;
    *link = ring->chain;
    readers->ring_count--;
    append_ring(&readers->outdated, ring);
}

void readers_note_write(Readers *readers, const char *key)
{
    if (!readers->ring_count)
        return;
    for (const char *slash = strchr(key, '/'); slash; slash = strchr(slash + 1, '/'))
        outdate(readers, key, (size_t)(slash + 1 - key));
    outdate(readers, key, strlen(key));
}

void *readers_take_outdated(Readers *readers)
{
    Read *read = readers->outdated;
    if (read)
        readers_remove(readers, read);
    return read ? read->reader : NULL;
}

void readers_free(Readers *readers)
{
    free(readers->buckets);
}
