/* Asks Stripe for what the server may have missed, because a webhook never came or a restore undid it. */
#pragma once

#include "kernel/host.h"

#define RECONCILE_TIMER "shop.reconcile"
#define RECONCILE_REPLY "shop.page_read"

extern const Table RECONCILED; /* a list's name → how far it has been read; "run" → {running, finished_ms} */

/* Whether there are keys, and Stripe is or has been this shop's provider. */
Status reconcile_is_due(Call *call, bool *is_due);
/* Starts a thorough run as soon as any that is under way has ended. */
Status reconcile_now(Call *call);
/* Starts a run unless one is planned. */
Status reconcile_keep_going(Call *call);
/* `finished_ms` is 0 until a run has ended. */
Status reconcile_progress(Call *call, bool *running, int64_t *finished_ms);

/* The handlers of the two timers. */
Status reconcile_begin(Call *call);
Status reconcile_continue(Call *call);
