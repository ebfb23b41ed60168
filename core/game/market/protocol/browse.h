/* Procedures that only read the exchange. What each costs depends on the size of its result alone. */
#pragma once

#include "game/exchange/shared.h"

enum { BROWSE_MAX_PAGE = 50, GUIDE_MAX_SALES = 200, TRAIL_MAX_OUTCOMES = 200 };

/* `{species?, rarity?, finish?, after?, limit}` → `{listings, next?}`, by price and then uid. */
Status browse_page(Shared *shared, Value args, Value *result);
/* `{id}` → `{listing?}`, if it is open. */
Status browse_listing(Shared *shared, Value args, Value *result);
/* `{species, rarity}` → its latest rows of BOOKS_SALES, newest first. */
Status browse_sales(Shared *shared, Value args, Value *result);
/* `{id, limit, after?}`, for a uid or a token → `{outcome?, uid, trail, more}`. The trail is the golem's newest
 * outcomes, newest first, or with `after` those that follow that hop, oldest first. */
Status browse_trail(Shared *shared, Value args, Value *result);
