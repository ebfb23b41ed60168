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

typedef __int128 Total;

extern const Table LEDGER_BALANCES;    /* owner/asset → count */
extern const Table LEDGER_UNIQUES;     /* uid → {item, owner, data} */
extern const Table LEDGER_HOLDINGS;    /* owner/item/uid → true */
extern const Table LEDGER_FLOWS;       /* asset/in|out/name → total, in decimal text since it needs 128 bits */
extern const Table LEDGER_INCOMES;     /* owner → an Income, with when it was last paid and the fractions left over */
extern const Table LEDGER_SUSPENSIONS; /* a number, from 0 → when ledger_suspend_incomes was called */

/* Both include the cash that an Income has brought by `tx->now_ms`. */
Status ledger_balance(Tx *tx, const char *owner, const char *asset, int64_t *count);
/* A map from asset to count. */
Status ledger_balances(Tx *tx, const char *owner, Value *balances);
/* These refuse with `not_enough`, or with `over_limit` past LEDGER_MAX. */
Status ledger_mint(Tx *tx, const char *owner, const char *asset, int64_t count, const char *faucet);
Status ledger_burn(Tx *tx, const char *owner, const char *asset, int64_t count, const char *sink);
Status ledger_move(Tx *tx, const char *from, const char *to, const char *asset, int64_t count);
/* Moves as much of `*count` as leaves `to` within `limit`, counting what is on hold for them unless that is `from`, and
 * lowers `*count` by that. Refuses with `not_enough` unless `from`, who is not `to`, has all of it. */
Status ledger_move_within(Tx *tx, const char *from, const char *to, const char *asset, int64_t *count, int64_t limit);
/* Burns as much of `*count` as the owner has, and lowers `*count` by that. */
Status ledger_burn_up_to(Tx *tx, const char *owner, const char *asset, int64_t *count, const char *sink);

/* The owner of what is set aside for `owner` while a purchase is under way. It has no Income. */
#define LEDGER_HOLD "hold:"
const char *ledger_hold_of(Tx *tx, const char *owner);

/* Cash that comes with time. A read works out what has accrued, and only a change of the balance or of the income
 * mints it. Fractions carry over, and nothing accrues at LEDGER_MAX. */
typedef struct Income {
    Total net, toll; /* millionths a second: what the owner gets, and what is minted and burned on the way */
    const char *faucet, *sink;
    int64_t until_ms;     /* it stops then; 0 is never */
    int64_t suspended_ms; /* from ledger_income: it brings nothing after that, until it is set again. 0 is not so */
} Income;

/* Whoever reads cash that is growing has read this key of LEDGER_INCOMES, which is never written. */
#define LEDGER_GROWING "growing"

/* Their cash, and the `net` at which it is growing. This does not read LEDGER_GROWING. */
Status ledger_purse(Tx *tx, const char *owner, int64_t *count, Total *net);
/* Zeroed if the owner has never had one. */
Status ledger_income(Tx *tx, const char *owner, Income *income);
/* A running total of the cash that the owner's incomes have brought by `tx->now_ms`. */
Status ledger_earned(Tx *tx, const char *owner, Total *earned);
/* Its `net`, or nothing once it has stopped. */
Total ledger_income_now(const Tx *tx, const Income *income);
/* Pays the old income until `from_ms`, which is not after `tx->now_ms`, and the new one from then on. */
Status ledger_set_income(Tx *tx, const char *owner, Income income, int64_t from_ms);
/* Stops every income at `tx->now_ms`, with one write. To lose nothing, set each again from its `suspended_ms`. */
Status ledger_suspend_incomes(Tx *tx);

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
/* How many that would give. */
Status ledger_count_uniques(Tx *tx, const char *owner, const char *item, int64_t *count);
/* A map from item to count, and the first `most` uids. It is one scan, and so one read to a screen. */
Status ledger_tally_uniques(Tx *tx, const char *owner, uint32_t most, Value *counts, Value *uids);

const char *total_format(Arena *arena, Total total);
Total total_parse(const char *digits);
