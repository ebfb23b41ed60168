/* The only way that value moves: mint, burn and move.
 *
 * An owner is a player's id or any other text without a slash, such as a letter's. An asset is cash or an item
 * id. Stacks are counted; a unique item has a uid and exactly one owner. Each mint names its faucet and each
 * burn its sink, so for every asset what is held equals what was minted less what was burned.
 *
 * After a failure, roll back: a function may have done half of its writes. */
#pragma once

#include "store/tx.h"

#define CASH "cash"
#define LEDGER_MAX VALUE_INT_MAX

extern const Table LEDGER_BALANCES; /* owner/asset → count */
extern const Table LEDGER_UNIQUES;  /* uid → {item, owner, data} */
extern const Table LEDGER_HOLDINGS; /* owner/item/uid → true */
extern const Table LEDGER_FLOWS;    /* asset/in|out/name → total, in decimal text since it needs 128 bits */

Status ledger_balance(Tx *tx, const char *owner, const char *asset, int64_t *count);
/* A map from asset to count. */
Status ledger_balances(Tx *tx, const char *owner, Value *balances);
/* These refuse with `not_enough`, or with `over_limit` past LEDGER_MAX. */
Status ledger_mint(Tx *tx, const char *owner, const char *asset, int64_t count, const char *faucet);
Status ledger_burn(Tx *tx, const char *owner, const char *asset, int64_t count, const char *sink);
Status ledger_move(Tx *tx, const char *from, const char *to, const char *asset, int64_t count);

typedef struct Unique {
    const char *uid, *item, *owner;
    Value data; /* belongs to the system that minted it */
} Unique;

/* Fills in `unique->uid`, unless that is set: to the uid of something that was burned, or is from another server.
 * Refuses with `already_here` if something has that uid. */
Status ledger_mint_unique(Tx *tx, Unique *unique, const char *faucet);
/* Whoever holds it. `unique->owner` is NULL if nobody does. */
Status ledger_find_unique(Tx *tx, const char *uid, Unique *unique);
/* These refuse with `not_owned` unless `owner` holds `uid`. */
Status ledger_get_unique(Tx *tx, const char *owner, const char *uid, Unique *unique);
Status ledger_update_unique(Tx *tx, const char *owner, const char *uid, Value data);
Status ledger_move_unique(Tx *tx, const char *owner, const char *uid, const char *to);
Status ledger_burn_unique(Tx *tx, const char *owner, const char *uid, const char *sink);
/* The uids that `owner` holds of `item`, or of every item when that is NULL. */
Status ledger_uids(Tx *tx, const char *owner, const char *item, Value *uids);

typedef __int128 Total;
const char *total_format(Arena *arena, Total total);
Total total_parse(const char *digits);
