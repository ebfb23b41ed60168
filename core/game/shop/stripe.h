/* Stripe's wire: requests, answers, and the signature on a webhook. No store or clock. */
#pragma once

#include "game/shop/currency.h"
#include "game/shop/orders.h"
#include "net/fetch.h"

enum { STRIPE_TOLERANCE_SECONDS = 300, STRIPE_SESSION_SECONDS = 3600 };

typedef struct StripeKeys {
    const char *secret, *webhook;
    bool live;
} StripeKeys;

/* What a Checkout session says of itself. Any text may be NULL, since the account may sell other things too. */
typedef struct Checkout {
    const char *id, *payment, *return_url;
    const char *order, *player, *product, *item, *currency;
    int64_t count;
    int64_t price;   /* before tax and discounts */
    int64_t charged; /* after them */
    int64_t created_ms;
    bool live;
} Checkout;

/* From the environment. The error says which is missing or wrong, and never what it holds. */
Status stripe_keys(Arena *arena, StripeKeys *keys);
/* Whether it could be the id of one of Stripe's objects, and so is safe in a path or a key. It may be NULL. */
bool stripe_is_id(const char *text);

/* A GET. For these two, stripe_keys must succeed. */
FetchRequest stripe_request(Arena *arena, const char *api, const char *path);
/* Each attempt under one `idempotency_key` must send the same form. */
FetchRequest stripe_post(Arena *arena, const char *api, const char *path, const char *form,
                         const char *idempotency_key);
/* Why a call did not work, in Stripe's own words where it has any, and with nothing of the key. */
const char *stripe_failure(Arena *arena, const FetchResponse *response);
/* Ends a failed attempt. The result is `{failure}`. */
void stripe_give_up_or_retry(Delivery *delivery, const FetchResponse *response);

/* `config` is the shop's, and `name` is what the buyer reads. */
const char *stripe_session_form(Arena *arena, Value config, const Order *order, const char *name,
                                const char *return_url, int64_t now_seconds);
/* `{session, url}`, or null if no checkout was opened. */
Value stripe_read_session(Arena *arena, const FetchResponse *response);
Checkout stripe_read_checkout(Value session);
/* When an object or an event was made. */
int64_t stripe_time_ms(Value object);

/* `header` may be NULL. Refuses with `bad_signature`. */
Status stripe_verify(Arena *arena, const char *secret, const char *header, Value body, int64_t now_seconds);
