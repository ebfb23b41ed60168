/* A home's invariants, from the stored data alone. */
#pragma once

#include "game/exchange/snapshot.h"
#include "game/market/protocol/home.h"
#include "store/audit.h"

/* Escrows, holds and offers match the pending intents, and what crossed the border matches the outcomes heard. Of the
 * goods, it uses `find` alone. */
void home_audit(Audit *audit, Home *home);
/* The exchange has every outcome that the home has heard, and has no golem of this home down as another's. */
void home_audit_against(Audit *audit, Home *home, const Snapshot *exchange);
