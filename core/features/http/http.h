/* gm.http: requests from mods, through the outbox, to the hosts that the admin lists. */
#pragma once

#include "kernel/time/outbox.h"
#include "net/fetch.h"

extern const System HTTP_SYSTEM;

/* Ends one attempt with this response: it is tried again, or else the mod hears of it. */
void http_conclude(Delivery *delivery, const FetchResponse *response);
