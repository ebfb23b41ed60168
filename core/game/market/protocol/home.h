/* What a home works with: its store, the time, and the game's side of things. */
#pragma once

#include "game/market/protocol/outcome.h"
#include "store/ledger.h"

/* In the books, what crosses the border and what the fee destroys. A restore books what it has to make up or
 * take away. */
#define FLOW_EXCHANGE "exchange"
#define FLOW_FEE "market.fee"
#define FLOW_RESTORE "market.restore"

typedef struct Home Home;

typedef enum Lock { UNLOCKED, ESCROWED, ON_SALE } Lock;

typedef struct Whereabouts {
    const char *owner; /* NULL if it is not on this server */
    Lock lock;
    const char *token; /* of the lock */
} Whereabouts;

/* Of these, only `admit_buyer` may refuse. */
typedef struct Goods {
    Status (*find)(Home *home, const char *uid, Whereabouts *whereabouts);
    Status (*lock)(Home *home, const char *uid, Lock lock, const char *token);
    Status (*remove)(Home *home, const char *uid, const char *sink);
    /* One that was not `bought` must go to the player themselves, whatever their room. */
    Status (*give)(Home *home, const char *player, Value golem, bool bought);
    /* Moves cash from a ledger owner to a player, and what does not fit to their mailbox. */
    Status (*credit)(Home *home, const char *from, const char *player, int64_t cash);

    /* Whether this buyer may have that listing, and has a slot for it. */
    Status (*admit_buyer)(Home *home, const Intent *intent, const Listing *listing);
    /* Keeps that slot for them while they wait, until `release`. */
    Status (*reserve)(Home *home, const Intent *intent);
    Status (*release)(Home *home, const Intent *intent);

    /* While replaying, before an outcome that moves a golem: the backup may be older than its players or its golem. */
    Status (*recall)(Home *home, const Outcome *outcome);
    /* An intent has ended. */
    Status (*reply)(Home *home, const Intent *intent, Status status, const Outcome *outcome);
    /* A settlement has reversed a sale that this player took part in. */
    Status (*tell_of_reversal)(Home *home, const char *player);
    /* An outcome has been applied, as that `number` of the journal. */
    Status (*applied)(Home *home, const Outcome *outcome, int64_t number);
    /* Something for the admin that a restore has caused. */
    void (*report)(Home *home, const char *text);
} Goods;

struct Home {
    Tx *tx;
    int64_t now_ms;
    const char *id, *name; /* home_open fills in the first */
    bool shared;
    bool admits_slowly; /* `admit_buyer` runs scripts */
    const Goods *goods;
    void *data;
};

static inline bool home_is(const Home *home, const Party *party)
{
    return text_equal(home->id, party->home);
}
