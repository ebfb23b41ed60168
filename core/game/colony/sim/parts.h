/* Where a colony's arrays are kept. Few colonies come near the limits, so a loaded one spends its time folded: each
 * part is as long as what it holds, those that are all zeros are one shared blank, and equal rules are one copy.
 *
 * A folded colony may only be read. Unfolding moves its parts into an arena, with room to change, and leaves the ones
 * that it had untouched. So a copy of the Colony from just before is the whole state as it was, and putting that back
 * undoes the change. */
#pragma once

#include "game/colony/sim/state.h"

#include <sys/queue.h>

enum { PART_COUNT = 19 };

/* The rules that folded colonies have, each once. Zeroed, it is empty. */
typedef LIST_HEAD(Rulebooks, Rulebook) Rulebooks;

/* Owns the parts of one folded colony. Zeroed, it is empty. */
typedef struct Shelf {
    void *parts[PART_COUNT];
    struct Rulebook *rulebook;
} Shelf;

/* Empty and unfolded, to be founded or decoded into. */
Colony *colony_new(Arena *arena);
/* Unfolded, and with nothing in common with the original. */
Colony *colony_copy(Arena *arena, const Colony *colony);
/* For tests, which go back to an earlier state: makes an unfolded colony equal to another. */
void colony_assign(Colony *colony, const Colony *other);

void colony_unfold(Arena *arena, Colony *colony);
/* Only as far as it must be to go on to that tick, which is little when nothing but work is due. */
void colony_unfold_until(Arena *arena, Colony *colony, int64_t tick);
/* Whatever pointed into the shelf's parts is then invalid. */
void colony_fold(Colony *colony, Shelf *shelf, Rulebooks *rulebooks);
void shelf_free(Shelf *shelf);
