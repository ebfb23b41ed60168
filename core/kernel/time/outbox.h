/* Calls to the outside world. One is stored with the transaction that asks for it, leaves only once that is
 * durable, and is tried until it ends, across restarts. After a crash it may be made twice, with the same `id`.
 *
 * A carrier is a timer whose handler calls outbox_deliver. */
#pragma once

#include "kernel/host.h"
#include "net/fetch.h"

enum { OUTBOX_MAX_ATTEMPTS = 6, OUTBOX_MAX_IN_FLIGHT = 8 };

extern const System OUTBOX_SYSTEM;

typedef struct Parcel {
    const char *carrier;
    Value payload;
    /* If set, this timer then runs once, with `{result, data}`. The result is null if no attempt ever ended. */
    const char *reply;
    Value data;
} Parcel;

/* One attempt. It is the carrier's until it calls outbox_finish or outbox_retry. */
struct Delivery {
    Host *host;
    const char *id;
    Value payload;
    int attempt; /* from 1 */
    void *state; /* the carrier's own, in `arena` */

    Arena arena;
    const char *carrier, *lane;
    void (*send)(Delivery *delivery);
    void (*conclude)(Delivery *delivery, const FetchResponse *response);
};

Status outbox_post(Call *call, Parcel parcel);
/* `send` is called from the loop, and has a minute. `payload` is the parcel's, and what the carrier adds for this
 * attempt. */
Status outbox_deliver(Call *call, Value payload, void (*send)(Delivery *delivery));
/* For a carrier that allows fewer calls at once than OUTBOX_MAX_IN_FLIGHT. Fails with TIMER_NOT_NOW if that many are
 * under way. */
Status outbox_await_turn(Call *call, int most_in_flight);
/* For a carrier, in place of outbox_deliver: ends the call unsent. */
Status outbox_decline(Call *call, Value result);
/* For `send`. `conclude` ends the attempt or fetches again, unless the server stops first. */
void outbox_fetch(Delivery *delivery, const FetchRequest *request,
                  void (*conclude)(Delivery *delivery, const FetchResponse *response));

size_t outbox_in_flight(const Host *host);

/* None of these is for use inside a transaction. */
void outbox_finish(Delivery *delivery, Value result);
/* Tries again, later each time and no sooner than `after_ms`. After the last attempt, this finishes. */
void outbox_retry(Delivery *delivery, Value result, int64_t after_ms);
