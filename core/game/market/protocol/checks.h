/* A home's invariants, from the stored data alone. */
#pragma once

#include "game/exchange/snapshot.h"
#include "game/market/protocol/desk.h"
#include "store/audit.h"

/* Escrows, holds and offers match the pending intents, and what crossed the border matches the deeds heard. Of the
 * goods, it uses `find` alone. */
void checks_home(Audit *audit, Desk *desk);
/* The exchange has every deed that the home has heard, and has no golem of this home down as another's. */
void checks_border(Audit *audit, Desk *desk, const Snapshot *exchange);
