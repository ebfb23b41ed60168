/* The exchange's half of the protocol: one procedure, which answers a home's message. Any message may come late or
 * twice.
 *
 * Every message has `home`, `name`, `exchange` (the id that it remembers), `roster`, `epoch`, `now_ms`, `heard` (how
 * many outcomes), `newest` (the token of the last), and the number and `chain` of the mail that it has `applied`. An
 * admin may add `without` and `resend`. Then it is one of:
 *
 * - a greeting, with an `epoch` of 0. It starts a new epoch, and messages of older ones do nothing any more;
 * - an upload, with `outcomes` from its journal, the `to_upload` that it was told, and what is left as `rest`;
 * - a sync, with `intents` and the `most_mail` that it will take.
 *
 * Every answer has `exchange`, `roster`, `epoch` (0: greet again), `heard`, `to_upload`, `awaited`, `has_conflicts` and
 * `again` (there is more to do at once). An upload's has `added` and `conflicts`. While the exchange is open, a sync's
 * has `mail`, which starts `after` a number, `more`, `quotes` and `due_ms`. */
#pragma once

#include "game/exchange/shared.h"

enum { SERVICE_MAX_COLLECTED = 128 }; /* from the inbox, for one message */

extern const Table SERVICE_EPOCHS; /* home → {epoch, heard} */

/* Refuses with `other_exchange`, `wrong_server_id` or `exchange_full`. */
Status service_answer(Shared *shared, Value message, Value *answer);
