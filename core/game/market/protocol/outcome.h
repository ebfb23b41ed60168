/* What homes and the exchange say to each other. All of this folder is pure: the stores and the time are passed in.
 *
 * A home stores an Intent under a random token, and sends it until it hears the Outcome of that token: the one outcome,
 * which never changes. An outcome holds all that its readers need, so one copy is enough to rebuild the other side. */
#pragma once

#include "base/text.h"
#include "base/value.h"

/* SETTLE is an admin's ruling on a conflict (settlement.c). FORGET erases a deleted player's name from outcomes, and is
 * one itself so that it reaches every home and outlasts a restore. */
typedef enum TradeKind { LIST, BUY, CANCEL, REMOVE, SETTLE, FORGET, EXPIRE, TRADE_KINDS } TradeKind;
typedef enum Decision { DONE, REFUSED, TOMBSTONED, DECISIONS } Decision;

/* Both end in NULL. */
extern const char *const TRADE_KIND_IDS[TRADE_KINDS + 1];
extern const char *const DECISION_IDS[DECISIONS + 1];

typedef struct Party {
    const char *home;   /* the id of a store, which a restore keeps */
    const char *server; /* its `server.id` */
    const char *player, *name;
} Party;

typedef struct Listing {
    const char *id; /* the token that listed it */
    const char *uid, *species, *finish;
    int64_t rarity, price;
    Value golem; /* packed */
    Party seller;
    int64_t listed_ms, expires_ms;
    /* Counts the golem's moves: each listing is one, and so is what closes it. The highest known says where it is. */
    int64_t hop;
    bool follows_trimmed; /* its earlier moves have been removed: see trim.h */
    /* The terms are the seller's server's, as they were. */
    Value fees; /* in millionths, by how many sales of this golem there were in the last `flip_ms` */
    int64_t flip_ms, wash_ms;
    Value sales, owners; /* the times of its latest sales, and who sold it then */
} Listing;

typedef struct Intent {
    const char *token;
    TradeKind kind;
    Party by;
    int64_t at_ms;
    Listing listing;    /* whole for LIST, and otherwise only its id, which for SETTLE is the golem's uid */
    int64_t price;      /* that a buyer has put up. With none yet, they are only asking what the listing is */
    const char *reason; /* an admin's */
    const char *ticket; /* for the reply */
    bool give_up;       /* asks for a tombstone */
    const char *kept;   /* SETTLE: the token to keep, or NULL for the exchange's choice */
    Value tokens;       /* FORGET: the outcomes that name `by.player` */
} Intent;

typedef struct Outcome {
    const char *token;
    TradeKind kind;
    Decision decision;
    const char *reason;
    Party by;
    int64_t at_ms;
    Listing listing; /* whole if it moves a golem, and otherwise only its id. A settlement's `seller` keeps the golem */
    int64_t fee;
    bool wash;
    /* For SETTLE and FORGET. */
    Value homes;      /* that must hear of it */
    Value tokens;     /* of the outcomes that it rules on, or erases a name from */
    Value voided;     /* those of them that are sales to be reversed */
    const char *kept; /* the one whose holder keeps the golem */
} Outcome;

/* Null reads as zeroes. */
Listing listing_read(Value value);
Intent intent_read(Value value);
Outcome outcome_read(Value value);
/* These borrow the texts and values. */
Value listing_write(Arena *arena, const Listing *listing);
Value intent_write(Arena *arena, const Intent *intent);
Value outcome_write(Arena *arena, const Outcome *outcome);

/* It is a buyer's who has put up no price yet, and is answered with a quote and not with an outcome. */
bool intent_asks_price(const Intent *intent);
/* Rounded up. */
int64_t listing_fee(const Listing *listing, int64_t now_ms);
/* The outcome that listed it, which anyone who knows the listing can write. */
Outcome outcome_of_listing(const Listing *listing);
bool listing_starts_trail(const Listing *listing);
bool outcome_moves_golem(const Outcome *outcome);
/* The ids of the homes whose logs have it. */
Value outcome_audience(Arena *arena, const Outcome *outcome);
/* True if it had that player's name, or their words. */
bool outcome_erase_name(Outcome *outcome, const char *player);
/* These two are for one that moves a golem. */
int64_t outcome_hop(const Outcome *outcome);
const Party *outcome_holder(const Outcome *outcome);
/* Whether the two had the same effect. */
bool outcome_agrees(const Outcome *a, const Outcome *b);
