/* Stripe's wire: the request for a Checkout session, its answer, and the signature on a webhook. No store or clock. */
#pragma once

#include "game/shop/orders.h"
#include "net/fetch.h"

enum { STRIPE_TOLERANCE_SECONDS = 300, STRIPE_SESSION_SECONDS = 3600 };

typedef struct StripeKeys {
    const char *secret, *webhook;
    bool live;
} StripeKeys;

/* From the environment. The error says which is missing or wrong, and never what it holds. */
Status stripe_keys(Arena *arena, StripeKeys *keys);

/* The body is the same on every attempt, as its Idempotency-Key demands. `name` is what the buyer reads. */
const char *stripe_session_form(Arena *arena, const Order *order, const char *name, const char *return_url,
                                int64_t now_seconds);
FetchRequest stripe_session_request(Arena *arena, StripeKeys keys, const char *api, const char *order,
                                    const char *form);
/* `{session, url}`, or else `{failure}`. `retry` is whether another attempt may do better. */
Value stripe_read_session(Arena *arena, const FetchResponse *response, bool *retry);

/* `header` may be NULL. Refuses with `bad_signature`. */
Status stripe_verify(Arena *arena, const char *secret, const char *header, Value body, int64_t now_seconds);
