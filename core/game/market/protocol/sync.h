/* A home's half of the protocol. Each function is one step, inside one transaction of the home's store.
 *
 * The owner calls sync_next, sends the message to service_answer once that transaction is durable, and gives what comes
 * of it to sync_hear or sync_lose. It does so again at once while `connection->send_again` is set, and otherwise from
 * time to time. If a step is rolled back, as in a crash, it calls sync_reset.
 *
 * When the next message is ready to go, or there is much of it, an answer's mail is left `unread`, for sync_read to
 * apply while the exchange works on that message. Such mail may be dropped at any time, since that is no different from
 * a lost answer. */
#pragma once

#include "base/clock.h"
#include "game/market/protocol/home.h"

#define GIVE_UP_AFTER_MS MINUTE_MS

extern const Table HOME_STATE; /* "" → HomeState */

typedef struct HomeState {
    const char *id;
    const char *exchange; /* the id of the shared one that it has joined */
    int64_t applied;      /* how far it has read its log there */
    const char *chain;
    int64_t heard; /* the length of its journal */
    const char *newest;
    Value roster;  /* see directory.h */
    bool restored; /* the store has gone back in time, and has yet to replay all that it lost */
} HomeState;

/* What a home remembers only while it runs. */
typedef struct Connection {
    int64_t epoch, calls;
    bool waiting, send_again;
    bool open; /* new intents may begin */
    /* As the exchange last said. */
    int64_t to_upload, due_ms;
    bool closed, has_conflicts;
    /* An admin sets this to upload the whole journal. It is cleared once the exchange has taken note. */
    bool resend;
    Value unread; /* the outcomes that follow HomeState's `applied` */
    Arena arena;  /* of those */
} Connection;

Status home_state(Tx *tx, HomeState *state);
Status home_save(Tx *tx, const HomeState *state);
/* At start-up. A new store takes `new_id`. */
Status home_start(Home *home, const char *new_id, bool restored);
/* Fills in `home->id`. */
Status home_open(Home *home);

/* The message is null while one is under way. */
Status sync_next(Home *home, Connection *connection, Value *message);
/* An answer to any but the latest message is ignored. */
Status sync_hear(Home *home, Connection *connection, Value message, Value answer);
/* Applies that many of the unread outcomes, or all if there are fewer. */
Status sync_read(Home *home, Connection *connection, uint32_t most);
/* Applies the next outcome in the home's log, which it has not heard before, and moves `state` past it. */
Status sync_read_outcome(Home *home, HomeState *state, const Outcome *outcome);
/* No answer will be waited for. The message may have had its effect or not, and may have it yet. */
void sync_lose(Connection *connection);
/* Forgets and frees all but `calls` and `resend`. */
void sync_reset(Connection *connection);
