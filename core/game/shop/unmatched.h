/* Money that was taken for something that could not be granted for certain. Each payment waits here until an admin
 * grants a product for it or dismisses it. */
#pragma once

#include "game/shop/stripe.h"

extern const Table UNMATCHED; /* the session's id → what Stripe said of it, and the reason */
extern const Table DISMISSED; /* the same, once dismissed */

extern const Schema UNMATCHED_FIELDS[];

Status unmatched_add(Call *call, const Checkout *checkout, const char *reason);
/* Whether it is waiting, or has been dismissed. */
Status unmatched_has_seen(Call *call, const char *receipt, bool *seen);
/* Turns the id of a waiting payment into its session's, and leaves any other receipt as it is. */
Status unmatched_resolve(Call *call, const char **receipt);
/* For a grant. If that payment is waiting or was dismissed, it ceases to be, and gives up its claim on any order that
 * is not for this player and product. `checkout->id` is NULL if there is no such payment. */
Status unmatched_take(Call *call, const char *receipt, const char *player, const char *product, Checkout *checkout);
/* `*changed` is false unless it was waiting. */
Status unmatched_dismiss(Call *call, const char *receipt, bool *changed);

/* Those of one player, or with NULL everyone's, as UNMATCHED_FIELDS. */
Status unmatched_list(Call *call, const char *player, size_t most, Value *payments);
/* Stops counting at 1,000. */
Status unmatched_count(Tx *tx, int64_t *count);
