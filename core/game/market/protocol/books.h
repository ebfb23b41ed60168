/* The exchange's record of outcomes, and all that follows from them. Outcomes may be recorded in any order. */
#pragma once

#include "game/exchange/shared.h"
#include "game/market/protocol/outcome.h"

extern const Table BOOKS_OUTCOMES; /* token → Outcome */
extern const Table BOOKS_LOGS;     /* home/number → {token, chain, copy?}: that home's mail, from 1 */
extern const Table BOOKS_HEADS;    /* home → {number, chain} of its newest; trimmed/home → a number */
extern const Table BOOKS_TRAILS;   /* uid/hop → token */
extern const Table BOOKS_CUSTODY;  /* uid → the token of its highest hop */
extern const Table BOOKS_BY_PRICE; /* species/rarity/finish/price.uid → an open listing's id, with * or 0 for any */
extern const Table BOOKS_DUE;      /* time/id → the same */
extern const Table BOOKS_SALES; /* species/rarity/time/token → {price, at_ms, buyer, seller}, without wash trades */
extern const Table BOOKS_PAIRS; /* player/player → when they last traded */

/* home/token → token: mail from another home's decision, which is not in the log yet. Each home moves its own, so that
 * homes which trade with each other do not contend for the ends of their logs. */
extern const Table BOOKS_INBOX;

extern const Table BOOKS_GAPS;   /* new|published/uid/hop → the token of a listing whose previous hop is missing */
extern const Table BOOKS_ERASED; /* player → true, once they have deleted their account */

enum { PRICE_KEYS_PER_LISTING = 8 };

/* `outcome->token` is NULL if there is none. */
Status books_outcome(Shared *shared, const char *token, Outcome *outcome);
/* The outcome that says where the golem is. */
Status books_custody(Shared *shared, const char *uid, Outcome *outcome);
/* The one at that hop of its trail. */
Status books_step(Shared *shared, const char *uid, int64_t hop, Outcome *outcome);
/* `listing->id` is NULL unless it is open. */
Status books_open_listing(Shared *shared, const char *id, Listing *listing);
Status books_is_wash(Shared *shared, const Listing *listing, const char *buyer, int64_t now_ms, bool *wash);

typedef struct Recorded {
    int64_t added; /* how many outcomes were new */
    /* The uid of a golem that is newly in conflict, which only an outcome from before a restore can bring about. */
    const char *conflict;
} Recorded;

/* A token that has an outcome keeps it. */
Status books_record(Shared *shared, const Outcome *outcome, Recorded *recorded);
/* The same, for one that has just been decided from these rows, and so contradicts nothing in them. */
Status books_record_decision(Shared *shared, const Outcome *outcome);
/* Moves a row of the home's inbox to its log, unless it has gone. */
Status books_collect(Shared *shared, const char *home, const char *key);
/* Reads what recording a decision by this player would, about this listing, which may be null. See shared.h. */
Status books_read_ahead(Shared *shared, const char *player, const Listing *listing);
/* Erases a player's name from the outcomes of these tokens, and from any that is recorded later. */
Status books_erase_name(Shared *shared, const char *player, Value tokens);
/* For trim.h: removes an outcome, which is that `number` in that home's log, and all that follows from it. */
Status books_remove(Shared *shared, const Outcome *outcome, const char *home, int64_t number);
/* A home's log may lack entries as far as this number. */
Status books_mark_trimmed(Shared *shared, const char *home, int64_t through);
Status books_trimmed_through(Shared *shared, const char *home, int64_t *through);
/* Posts a copy of the listing that follows each new gap to all `homes`, for at most `limit` gaps. */
Status books_publish_gaps(Shared *shared, Value homes, int limit, bool *any);
Status books_follows_gap(Shared *shared, const Outcome *listed, bool *follows);

const char *books_number_key(Arena *arena, const char *prefix, int64_t number);
/* NULL and 0 stand for any. */
const char *books_price_prefix(Arena *arena, const char *species, int64_t rarity, const char *finish);
/* `which` is below PRICE_KEYS_PER_LISTING. */
const char *books_price_key(Arena *arena, const Listing *listing, int which);
const char *books_due_key(Arena *arena, const Listing *listing);
const char *books_sales_prefix(Arena *arena, const char *species, int64_t rarity);
/* A hash of a log up to this token. */
const char *books_chain(Arena *arena, const char *before, const char *token);
