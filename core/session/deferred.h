/* Replies that come later than the command's own transaction.
 *
 * The command takes a ticket, and commits. Any later transaction settles the ticket, which answers the request and
 * every repeat of it. A player who has waited 10 s is told `pending`, and then gets an `outcome` event. */
#pragma once

#include "session/request.h"

enum { DEFERRED_PENDING_AFTER_MS = 10000 };

typedef enum TicketLife {
    TICKET_ENDS_WITH_PROCESS, /* the work is in memory, so a restart settles it as `interrupted` */
    TICKET_SURVIVES_RESTART,  /* the caller stores the ticket with its work */
} TicketLife;

extern const System DEFERRED_SYSTEM;

/* From a command's handler, at most once. */
Status deferred_begin(Call *call, TicketLife life, const char **ticket);
/* From a later transaction. Settling a ticket again does nothing. */
Status deferred_settle(Call *call, const char *ticket, Status status, Value result);
/* Makes the request wait for its ticket. */
void deferred_await(Call *call, const Request *request);
