/* A deterministic simulation of the market: the real protocol, ledger and transactions, on stores in memory. All that
 * happens follows from the seed. */
#pragma once

#include "base/map.h"
#include "base/rng.h"
#include "game/market/protocol/sync.h"

enum { HOMES = 3, PLAYERS = 2, MAX_GOLEMS = 8, MAX_PACKETS = 24, MAX_LISTINGS = 256 };

/* What the game did outside the market. These are in a home's store, so a restore takes them back. */
extern const Table SIM_EARNED;  /* player → cash */
extern const Table SIM_FATES;   /* uid → 1 once mined here, -1 once dissolved here */
extern const Table SIM_REPLIES; /* token → whether its player has had the reply */

typedef struct World World;

typedef struct Server {
    World *world;
    int index;
    const char *id, *players[PLAYERS];
    Store *store, *backup;
    Connection connection;
    int64_t process, skew_ms;
    bool inexact;  /* a restore or a settlement has reported cash that it could not make good */
    bool behind;   /* it has been restored, whether it knows or not, or has been embedded, and has not opened since */
    bool embedded; /* see embedded.h */
    bool has_work; /* while embedded, for its timer: an intent may be pending, or a listing overdue */
} Server;

typedef struct Packet {
    Server *server;
    int64_t process;
    Value message, answer; /* on its way back once it has an answer */
} Packet;

/* An outcome, as the exchange stored it. */
typedef struct Fact {
    Outcome outcome;
    bool stands; /* false once a restore has lost it */
    bool heard[HOMES];
} Fact;

struct World {
    uint64_t seed;
    bool verbose;
    Rng rng;
    Arena arena;
    int64_t step, now_ms, tokens;
    Server servers[HOMES];
    Store *exchange, *backup;
    int64_t incarnation;
    bool exchange_behind; /* it has been restored, and its roll call is not over */
    bool rolled_back;     /* it has been restored at some time */
    bool forked;          /* an admin has given up on a server since, so a golem may have two histories */
    Packet packets[MAX_PACKETS];
    size_t packet_count;
    const char *golems[MAX_GOLEMS], *listings[MAX_LISTINGS];
    size_t golem_count, listing_count;
    Map facts;    /* token → Fact */
    Value unread; /* tokens that the exchange has written since the last check */
    bool changed; /* any store, since the last check */
};

void world_begin(World *world, uint64_t seed, bool verbose);
void world_end(World *world);

size_t world_pick(World *world, size_t bound);
/* Begins a transaction of the home's store, at the home's own time. */
Home world_home(Server *server, Tx *tx, Arena *arena);

/* Counts that it happened, so that a run can prove that it tried everything, and tells of it if asked to. */
void world_note(World *world, const char *what, const char *where);
int64_t world_count(const char *what);

/* Unless it holds, prints the seed and ends the process. */
void world_require(const World *world, bool holds, const char *format, ...) PRINTF_LIKE(3);
void world_must(const World *world, Status status);
