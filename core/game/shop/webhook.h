/* Stripe's events. Each is checked, turned into facts about an order or a payment, and answered once that is durable.
 */
#pragma once

#include "host/host.h"

#define WEBHOOK_PATH "/api/stripe"

void webhook_serve(Host *host, HttpRequest *request);
