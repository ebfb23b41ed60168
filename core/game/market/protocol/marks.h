/* What a home knows of each golem that it has traded, and of its players' own listings. */
#pragma once

#include "game/market/protocol/deed.h"
#include "store/tx.h"

enum { MARK_MAX_PAST = 8 };

extern const Table MARKS;  /* uid → Mark. It stays when the golem leaves */
extern const Table OFFERS; /* player/id → Listing, from escrow until it closes */

typedef struct Mark {
    int64_t hop, bought_ms;
    const char *token;   /* of that hop's deed */
    Value sales, owners; /* as for a Listing: the last MARK_MAX_PAST */
} Mark;

Status mark_load(Tx *tx, const char *uid, Mark *mark);
/* Moves it on to a deed with a higher hop. */
Status mark_advance(Tx *tx, Mark mark, const Deed *deed);

const char *offer_key(Tx *tx, const char *player, const char *id);
Status offer_put(Tx *tx, const Listing *listing);
Status offer_delete(Tx *tx, const Listing *listing);
/* A list of written listings. */
Status offers_of(Tx *tx, const char *player, Value *listings);
