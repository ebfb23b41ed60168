#include "base/rng.h"
#include "features/screens/readers.h"
#include "unit.h"

enum { READS = 600, TABLES = 3, ROWS = 100 };

typedef struct Modelled {
    Read read;
    const char *key; /* NULL while it is not among the readers */
    bool outdated;
} Modelled;

/* A few are scans of a whole table. */
static const char *some_key(Arena *arena, Rng *rng, bool may_be_prefix)
{
    int table = (int)rng_below(rng, TABLES), row = (int)rng_below(rng, ROWS);
    return may_be_prefix && row < 5 ? arena_format(arena, "t%d/", table) : arena_format(arena, "t%d/%d", table, row);
}

static void write_row(Readers *readers, Modelled *all, const char *key)
{
    readers_note_write(readers, key);
    for (Modelled *each = all; each < all + READS; each++)
        if (each->key && (text_ends(each->key, "/") ? text_starts(key, each->key) : text_equal(key, each->key)))
            each->outdated = true;
}

static void take_outdated(Readers *readers, Modelled *all, int most)
{
    for (Modelled *taken; most-- && (taken = readers_take_outdated(readers));) {
        assert_true(taken->key && taken->outdated);
        taken->key = NULL;
        taken->outdated = false;
    }
    bool any = false;
    for (const Modelled *each = all; each < all + READS; each++)
        any |= each->outdated;
    assert_int_equal(any, readers->outdated != NULL);
}

TEST(a_write_outdates_those_who_read_its_row_or_its_table_and_no_others)
{
    Rng rng = {5};
    Readers readers = {0};
    Modelled *all = ARENA_ARRAY(ARENA, Modelled, READS);
    for (int i = 0; i < 30000; i++) {
        Modelled *one = &all[rng_below(&rng, READS)];
        uint64_t choice = rng_below(&rng, 20);
        if (choice == 0) {
            write_row(&readers, all, some_key(ARENA, &rng, false));
        } else if (choice == 1) {
            take_outdated(&readers, all, (int)rng_below(&rng, 20));
        } else {
            readers_remove(&readers, &one->read);
            *one = (Modelled){.key = choice > 4 ? some_key(ARENA, &rng, true) : NULL};
            if (!one->key)
                continue;
            one->read = (Read){.hash = hash_bytes(one->key, strlen(one->key)), .reader = one};
            readers_add(&readers, &one->read);
        }
    }
    take_outdated(&readers, all, READS);
    for (Modelled *each = all; each < all + READS; each++)
        readers_remove(&readers, &each->read);
    assert_true(!readers.ring_count && !readers.outdated);
    readers_free(&readers);
}

RUN(CASE(a_write_outdates_those_who_read_its_row_or_its_table_and_no_others))
