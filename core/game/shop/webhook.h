/* Stripe's events. Each is checked, turned into facts about an order or a payment, and answered once that
 * is durable. */
#pragma once

#include "kernel/host.h"

#define WEBHOOK_PATH "/api/stripe"

/* Those that an endpoint should send. It ends in NULL. */
extern const char *const WEBHOOK_EVENTS[];

void webhook_serve(Host *host, HttpRequest *request);
/* `call->args` is the event, and `call->data` the StripeKeys. A refusal means that it is of no use, and never
 * will be. */
Status webhook_hear(Call *call);
