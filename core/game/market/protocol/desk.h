/* What a home works with: its store, the time, and the game's side of things. */
#pragma once

#include "game/market/protocol/deed.h"
#include "store/ledger.h"

/* In the books, what crosses the border and what the fee destroys. A restore books what it has to make up or
 * take away. */
#define FLOW_EXCHANGE "exchange"
#define FLOW_FEE "market.fee"
#define FLOW_RESTORE "market.restore"

typedef struct Desk Desk;

typedef enum Lock { UNLOCKED, ESCROWED, ON_SALE } Lock;

typedef struct Whereabouts {
    const char *owner; /* NULL if it is not on this server */
    Lock lock;
    const char *token; /* of the lock */
} Whereabouts;

/* Only `vet` may refuse: mail always applies. */
typedef struct Goods {
    Status (*find)(Desk *desk, const char *uid, Whereabouts *whereabouts);
    Status (*lock)(Desk *desk, const char *uid, Lock lock, const char *token);
    Status (*remove)(Desk *desk, const char *uid, const char *sink);
    /* One that was not `bought` must go to the player themselves, whatever their room. */
    Status (*give)(Desk *desk, const char *player, Value golem, bool bought);
    /* Moves cash from a ledger owner to a player, and what does not fit to their mailbox. */
    Status (*credit)(Desk *desk, const char *from, const char *player, int64_t cash);

    /* Whether this buyer may have that listing. If so it keeps a slot for them, until `release`. */
    Status (*vet)(Desk *desk, const Intent *intent, const Listing *listing);
    Status (*release)(Desk *desk, const Intent *intent);

    /* While replaying, before a deed that is DONE: the backup may be older than its players or its golem. */
    Status (*recall)(Desk *desk, const Deed *deed);
    /* An intent has ended. */
    Status (*reply)(Desk *desk, const Intent *intent, Status status, const Deed *deed);
    /* A deed that is DONE has been applied. */
    Status (*announce)(Desk *desk, const Deed *deed);
    /* Something for the admin that a restore has caused. */
    void (*report)(Desk *desk, const char *text);
} Goods;

struct Desk {
    Tx *tx;
    int64_t now_ms;
    const char *home, *name; /* home_open fills in the first */
    bool shared;
    const Goods *goods;
    void *data;
};

static inline bool desk_serves(const Desk *desk, const Party *party)
{
    return text_equal(desk->home, party->home);
}
