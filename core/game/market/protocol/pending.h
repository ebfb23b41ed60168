/* A home's intents that have no outcome yet, and what each holds meanwhile. A time-out alone never
 * releases anything. */
#pragma once

#include "base/map.h"
#include "game/market/protocol/home.h"

extern const Table PENDING_INTENTS; /* token → Intent */
extern const Table PENDING_QUEUE;   /* time/token → token */
extern const Table PENDING_PLAYERS; /* player/token → the listing's id */

/* `intent->token` is NULL if there is none. */
Status pending_get(Tx *tx, const char *token, Intent *intent);
/* The oldest, as a list of written intents. */
Status pending_oldest(Tx *tx, int limit, Value *intents);
Status pending_oldest_but(Tx *tx, const Map *tokens, int limit, Value *intents);
/* The ids of the listings that this player's intents are about. */
Status pending_of_player(Tx *tx, const char *player, Value *ids);

/* Gives it its time and its home, and a listing its hop and its past. */
Status pending_fill_in(Home *home, Intent *intent);
/* Fills it in and stores it. A listing's golem goes into escrow. */
Status pending_begin(Home *home, Intent *intent);
/* A buyer's home has learnt what the listing is: it holds the price and a slot, or else refuses the buyer. */
Status pending_quote(Home *home, const char *token, const Listing *listing);
/* Releases whatever the outcome has not used. */
Status pending_end(Home *home, const Intent *intent, const Outcome *outcome);
/* What a player is told of an outcome that is not DONE. */
Status pending_refusal(Arena *arena, const char *reason);
