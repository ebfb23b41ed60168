/* Who has read which rows, so that a write can find whom it concerns.
 *
 * A row is known only by the hash of its key, since mistaking one for another costs no more than a needless drawing. A
 * write takes the same time however many have read its row: they join a queue all at once, and are taken from it later.
 */
#pragma once

#include "base/hash.h"

/* One reader's interest in one key, or in a prefix that ends in '/'. */
typedef struct Read {
    uint64_t hash;
    void *reader;
    struct Read *next, *previous; /* a ring, of those with this hash or of those that are outdated */
    struct Read *chain;           /* in the ring's first: the first of the next ring in this bucket */
} Read;

/* A zeroed Readers is empty and ready. */
typedef struct Readers {
    Read **buckets;
    size_t bucket_count, ring_count;
    Read *outdated; /* the oldest */
} Readers;

/* `read` has its `hash` and `reader`, and stays where it is until it is removed. */
void readers_add(Readers *readers, Read *read);
/* One that has been taken already is fine. */
void readers_remove(Readers *readers, Read *read);
/* Outdates each read of `key` or of a prefix of it. */
void readers_note_write(Readers *readers, const char *key);
/* Removes the read that has been outdated longest, and gives its reader. NULL if there is none. */
void *readers_take_outdated(Readers *readers);
/* After its reads. */
void readers_free(Readers *readers);
