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
/* `listing->id` is NULL unless it is open. One whose time is up is expired here. */
Status decide_on_sale(const Decider *decider, const char *id, Listing *listing);
