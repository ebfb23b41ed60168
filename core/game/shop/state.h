/* What the shop keeps in memory. */
#pragma once

#include "kernel/host.h"

extern const System SHOP_SYSTEM;

typedef struct Shop {
    Limiter checkouts; /* for each player */
    Limiter returns;   /* the same, of asking Stripe whether they have paid */
    bool is_serving;   /* a spec or a subcommand has a host too, and must not reconcile */
    Bucket complaints; /* lines in the log about unsigned requests, which anyone can send */
} Shop;

static inline Shop *shop_of(const Host *host)
{
    return host_state(host, &SHOP_SYSTEM);
}
