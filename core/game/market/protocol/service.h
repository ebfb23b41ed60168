/* The exchange's half of the protocol: one procedure, which answers a home's message. Any message may come late or
 * twice.
 *
 * Every message has `home`, `name`, `exchange` (the id that it remembers), `epoch`, `now_ms`, `heard` (how many
 * outcomes) and `newest` (the token of the last). Then it is one of:
 *
 * - a greeting, with an `epoch` of 0. It starts a new epoch, and messages of older ones do nothing any more;
 * - an upload, with `outcomes` from its journal, the `owes` that it was told, and what it will owe as `rest`;
 * - a sync, with `intents`, and the number and `chain` of the mail that it has `applied`.
 *
 * Every answer has `exchange`, `epoch` (0: greet again), `heard`, `owes`, `blocking` and `awaited`. An upload's has
 * `conflicts`. While the exchange is open, a sync's has `mail`, which starts `after` a number, `more`, `quotes` and
 * `due_ms`. */
#pragma once

#include "game/exchange/shared.h"

enum { SERVICE_MAX_MAIL = 64 };

extern const Table SERVICE_EPOCHS; /* home → {epoch, heard} */

/* Refuses with `other_exchange`, `wrong_server_id` or `exchange_full`. */
Status service_answer(Shared *shared, Value message, Value *answer);
