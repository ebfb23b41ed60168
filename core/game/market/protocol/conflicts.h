/* Golems with two histories, and how the exchange makes them one again.
 *
 * It takes a restored exchange that traded without a server which knew better: one that an admin gave up on, or that
 * nobody had heard of. Such a golem cannot be listed or bought until an admin has settled it. */
#pragma once

#include "game/exchange/shared.h"
#include "game/market/protocol/outcome.h"

extern const Table CONFLICTS;         /* uid → the outcomes that contradict another, without names */
extern const Table CONFLICTS_SETTLED; /* token → true, for each outcome that a settlement has ruled on */

/* For an outcome that moves a golem. Sets `*noted` if that is news. */
Status conflicts_note(Shared *shared, const Outcome *outcome, bool *noted);
Status conflicts_exist(Shared *shared, const char *uid, bool *exist);
Status conflicts_is_settled(Shared *shared, const char *token, bool *settled);
/* Closes those that a settlement has ruled on. */
Status conflicts_close(Shared *shared, const Outcome *settlement);
