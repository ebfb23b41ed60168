/* An admin's ruling on a golem that is in conflict (conflicts.h). */
#pragma once

#include "game/market/protocol/books.h"

enum { SETTLEMENT_MAX_LISTED = 50 };

/* Fills in the outcome of a SETTLE, or its reason for refusing: `no_conflict` or `not_a_claim`. */
Status settlement_judge(Shared *shared, const Intent *intent, Outcome *outcome);
/* A procedure: the first golems in conflict, each as `{uid, custody, claims}`. `custody` is the token that is kept by
 * default, and `claims` are the outcomes from the last undisputed one on. */
Status settlement_list(Shared *shared, Value args, Value *conflicts);
