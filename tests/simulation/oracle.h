/* What must always hold, worked out from the stores with none of the protocol's own bookkeeping. */
#pragma once

#include "world.h"

/* At the start, and whenever a store has been replaced. */
void oracle_watch(World *world);
/* After every step. */
void oracle_check(World *world);
/* Whether every home is open, has no intent pending and has applied all of its mail. */
bool oracle_is_settled(World *world);
/* Once it has settled: every player has had their reply, each golem is where its last move put it, each player has
 * paid and been paid for just the sales that stand, and the checks of `gristmill audit` pass. */
void oracle_audit(World *world);
/* The server's outcomes so far were decided on its embedded exchange. */
void oracle_expect_upload(Server *server);
