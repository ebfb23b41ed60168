/* What a home knows of each golem that it has traded, and of its players' own listings. */
#pragma once

#include "game/market/protocol/outcome.h"
#include "store/tx.h"

enum { PROVENANCE_MAX_PAST = 8 };

extern const Table PROVENANCES; /* uid → Provenance. It stays when the golem leaves */
extern const Table OFFERS;      /* player/id → Listing, from escrow until it closes */

typedef struct Provenance {
    int64_t hop;
    int64_t bought_ms;   /* by this home's clock */
    const char *token;   /* of that hop's outcome, or NULL once that has been removed */
    Value sales, owners; /* as for a Listing: the last PROVENANCE_MAX_PAST */
} Provenance;

Status provenance_load(Tx *tx, const char *uid, Provenance *provenance);
Status provenance_save(Tx *tx, const char *uid, const Provenance *provenance);
/* Moves it on to an outcome with a higher hop. */
Status provenance_advance(Tx *tx, Provenance provenance, const Outcome *outcome);

const char *offer_key(Tx *tx, const char *player, const char *id);
Status offer_put(Tx *tx, const Listing *listing);
Status offer_delete(Tx *tx, const Listing *listing);
/* A list of written listings. */
Status offers_of(Tx *tx, const char *player, Value *listings);
