/* How the exchange decides. Each function is part of one procedure, so an outcome and its effect are
 * recorded together. */
#pragma once

#include "game/market/protocol/books.h"

/* Gives the token its outcome, unless it has one. */
Status decide_intent(Shared *shared, const Intent *intent, int64_t now_ms);
/* `listing->id` is NULL unless it is open. One whose time is up is expired here. */
Status decide_on_sale(Shared *shared, const char *id, int64_t now_ms, Listing *listing);
