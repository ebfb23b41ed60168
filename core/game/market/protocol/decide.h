/* How the exchange decides. Each function is part of one procedure, so an outcome and its effect are
 * recorded together. */
#pragma once

#include "game/market/protocol/books.h"

typedef struct Decider {
    Shared *shared;
    int64_t expire_until_ms;
    Value homes; /* the id of each */
} Decider;

/* Gives the token its outcome, unless it has one. */
Status decide_intent(const Decider *decider, const Intent *intent);
/* What a new token's outcome would be, for books_record_decision. A buyer who names no price takes the listing's. */
Status decide_outcome(const Decider *decider, const Intent *intent, Outcome *outcome);
/* `listing->id` is NULL unless it is open. One whose time is up is expired here. */
Status decide_on_sale(const Decider *decider, const char *id, Listing *listing);
/* Reads most of what these would for an intent, and decides nothing. */
Status decide_read_ahead(Shared *shared, const Intent *intent);
