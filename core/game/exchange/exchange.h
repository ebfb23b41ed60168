/* What servers share, for any system that needs to: embedded in this server's store, or in PostgreSQL.
 *
 * A system declares its shared tables among its own, writes procedures over them (shared.h), and runs those here. */
#pragma once

#include "game/exchange/shared.h"
#include "kernel/host.h"

extern const System EXCHANGE_SYSTEM;

bool exchange_is_shared(const Host *host);
/* `server.id` as it was at start-up. */
const char *exchange_server(const Host *host);
/* Why it is out of reach, or NULL. */
const char *exchange_trouble(const Host *host);
/* How far the exchange's clock is ahead of the game's, to the nearest minute so that it holds still. Add it to a game
 * time to compare that with one in a shared row. */
int64_t exchange_clock_lead_ms(const Call *call);
/* From a system's `start`. On a shared exchange, `changed(data)` is then called from the loop when it comes into reach
 * or goes out of it, when any server has written, and once a second, since a wake-up can be lost. */
void exchange_watch(Host *host, Callback changed, void *data);

/* What `then` finds in `call->data`. After an error, the procedure may have happened or not. */
typedef struct Answer {
    Status status;
    Value result;
    void *data; /* as given to exchange_run */
} Answer;

typedef struct ExchangeRequest {
    Procedure procedure;
    Value args;
    Handler then; /* its `call->args` are the procedure's */
    void *data;
    /* It goes ahead of whatever else waits for a shared exchange. Otherwise its error is `busy` if too much does. */
    bool urgent;
} ExchangeRequest;

/* Runs the procedure and then `then`. Embedded, both are part of this transaction. Shared, the procedure starts once
 * this transaction is durable, and `then` has one of its own. */
Status exchange_run(Call *call, ExchangeRequest request);
/* From a command's handler: its reply is what `present` makes of the result, which it finds in `call->args`. Refuses
 * with `exchange_down`. */
Status exchange_reply(Call *call, Procedure procedure, Value args, Handler present);
/* For a procedure that only reads, from a screen or a script. Shared, the result may be a second or two old, and is
 * null until one has come. Either way a screen is drawn again when it changes. */
Status exchange_read_cached(Call *call, Procedure procedure, Value args, Value *result);
