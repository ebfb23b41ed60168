/* What scripts and clients may know of listings and sales. A packed golem has its seed in it, so none goes out as it
 * is. */
#pragma once

#include "game/market/protocol/outcome.h"
#include "kernel/host.h"

extern const Class MARKET_CLASSES[];
extern const Event MARKET_EVENTS[];

/* A Listing in Lua. Each of these is null if this release cannot read the golem. */
Value shown_listing(const Call *call, const Listing *listing);
/* A Sale in Lua. */
Value shown_sale(const Call *call, const Outcome *outcome);
/* `page` is from browse_page. Its listings are for a script, or else for the wire. */
Value shown_page(const Call *call, Value page, bool for_script);
/* The reply to whoever asked for an outcome that is DONE. */
Value shown_result(const Call *call, const Outcome *outcome);
