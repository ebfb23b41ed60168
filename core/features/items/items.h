/* What players can hold. Balances are in the ledger, so an item whose definition goes stays owned, and inert. */
#pragma once

#include "features/looks/looks.h"
#include "session/icons.h"
#include "store/ledger.h"

extern const System ITEMS_SYSTEM;

// clang-format off
#define ITEM_FIELDS                                                                                                    \
    {"name", SCHEMA_WORDS, "What players call it.", .max = 100},                                                       \
    {"icon", ICON, .doc = "Its small picture.", DEFAULT_TEXT("box")},                                                  \
    {"color", SCHEMA_COLOR, "Its accent.", DEFAULT_TEXT("#b9a68c")},                                                   \
    {"limit", SCHEMA_INT, "The most that one player can hold. More waits in their mailbox.", 1, .optional = true}
#define ITEM_DATA SCHEMA_MAP, .max = 100, .of = OF(SCHEMA_ANY)
// clang-format on

enum { ITEM_MAX_UNIQUES = 100 };

/* For items that are unique in the ledger, each with data of its own. Only their system mints, moves and burns them,
 * except in letters. */
typedef struct UniqueKind {
    /* How many more of this kind the player can hold. Without it, each item has its `limit`, up to ITEM_MAX_UNIQUES. */
    Status (*room)(Call *call, const char *player, int64_t *room);
    /* If set, is told when a player has taken one out of a letter. */
    Status (*claimed)(Call *call, const Unique *unique);
    /* For item_allow_discarding: whether one that nothing defines is of this kind. */
    bool (*recognises)(const Unique *unique);
    /* If set, is told before the mailbox burns such a one. */
    Status (*discarded)(Call *call, const Unique *unique);
} UniqueKind;

/* `fields` fits ITEM_FIELDS. `where` may be NULL when a script is calling. */
Status item_define(Call *call, const char *id, Value fields, const char *where);
Status item_define_unique(Call *call, const char *id, Value fields, const char *where, const UniqueKind *kind);
/* NULL for one that stacks, or is not defined. */
const UniqueKind *item_unique_kind(const Version *version, const char *id);
/* Lets the mailbox burn those of this kind whose definition has gone. Its system must keep no rows about one that is in
 * a letter. A system that is off gives no such leave, so its things wait for it. */
void item_allow_discarding(Call *call, const char *name, const UniqueKind *kind);
/* NULL unless it may be burned so. */
const UniqueKind *item_discardable_kind(const Version *version, const Unique *unique);
/* Fails as a script's mistake unless there is such an item, and it stacks. */
Status item_check(Call *call, const char *id);
/* How many more the player can hold, counting what is set aside for them: none, of an item that is not defined. */
Status item_room(Call *call, const char *player, const char *item, int64_t *room);
/* The most that one player may hold, unless its kind has a `room` of its own. 0 if nothing defines it. */
int64_t item_limit(const Version *version, const char *item);
/* A Text. It is the id, if nothing defines the item. */
Value item_name(Call *call, const char *id);
/* The faucet or sink under which the calling mod's mints and burns are booked. */
const char *item_flow_of_mod(Call *call);
