/* What the market keeps in memory. */
#pragma once

#include "game/exchange/conversation.h"
#include "game/market/protocol/sync.h"
#include "kernel/host.h"

extern const System MARKET_SYSTEM;

/* What has been made good since the start, or the last `market.reconcile`. */
typedef struct Report {
    Arena arena;
    Value notes;
    int64_t note_count, uploaded, replayed;
    bool is_logged;
    /* Of the `market.reconcile` that is waiting. */
    const char *ticket;
    Value without;
    int64_t after_call;
} Report;

typedef struct Market {
    Conversation conversation;
    Connection connection;
    Report report;
    Trigger *read; /* applies the connection's unread mail */
    Trigger *bar;  /* keeps players out while `restored`, which cannot be done inside a transaction */
    bool started, restored;
    bool stranded;  /* it has left a shared exchange, so the embedded one is out of date */
    Arena arena;    /* of `trouble` */
    Status trouble; /* why the last message came to nothing */
    Limiter operations;
} Market;

static inline Market *market_of(const Host *host)
{
    return host_state(host, &MARKET_SYSTEM);
}
