/* Asks Stripe for one object or one page of a list, through the outbox, and applies each object that comes back. */
#pragma once

#include "game/shop/reports.h"

#define LOOKUP_CARRIER "shop.look_up"
#define LOOKUP_REPLY "shop.looked_up"

/* What lists that kind of object, such as "/v1/refunds". */
const char *lookups_path(ReportKind kind);

/* `id` has passed stripe_is_id. */
Status lookups_fetch(Call *call, ReportKind kind, const char *id);
/* A session, with the state of its payment. */
Status lookups_fetch_payment(Call *call, const char *session);
/* The timer `reply` then runs with `{result, data}`. The result is `{failure}`, or else `{as_of_ms, next, faults}`:
 * Stripe's time, the id that the next page starts after if there is one, and how many objects could not be applied. */
Status lookups_fetch_page(Call *call, ReportKind kind, const char *query, const char *reply, Value data);
/* Why such a result is a failure, or NULL. */
const char *lookups_failure(Value result);

/* The handlers of the two timers. */
Status lookups_carry(Call *call);
Status lookups_ended(Call *call);
