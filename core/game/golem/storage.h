/* Reading and writing stored golems, with no rules and no side effects. places.h writes the two indexes, and eggs.h the
 * eggs. */
#pragma once

#include "game/golem/record.h"
#include "kernel/host.h"

/* The item in the ledger that each golem is one of. */
#define GOLEM_ITEM "golem"

extern const Table GOLEM_PEDESTALS; /* player/number → the uid that is MOUNTED there, or STOLEN_OUT from there */
extern const Table GOLEM_HANDS;     /* player → the uid that they carry: their own, or a STOLEN_OUT one */
extern const Table GOLEM_EGGS;      /* player/number → {child, recipe, promoted, mutated, pity before it, times} */

/* Refuses with `not_owned`, for a uid that is no golem too. */
Status golem_load(Call *call, const char *owner, const char *uid, Golem *golem);
/* Whoever has it, which may be a letter. `golem->uid` is NULL if nobody here does. */
Status golem_find(Call *call, const char *uid, Golem *golem);
/* In the order of their uids. */
Status golem_load_all(Call *call, const char *owner, Golem **golems, size_t *count);
/* For a change to its cooldown or to `favourite`. */
Status golem_save(Call *call, const Golem *golem);
