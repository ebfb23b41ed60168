/* Caravans, their prices, and the colony's standing orders with them. Goods change hands by the lot.
 *
 * A caravan pays the usual price for the season, and less for each lot that the colony has sold lately. It asks a
 * multiple of the usual price, and more for each lot bought lately. It never asks as little as the most that any
 * caravan pays in any season, so no series of trades gains gold. */
#pragma once

#include "game/colony/sim/state.h"

enum { MAX_LOTS = 1000 };

/* The first building that caravans stop at, or NULL. */
const Building *caravans_market(const Colony *colony);
/* The one that is here for an `ahead` of -1, the next for 0, and so on. NULL if no caravans are defined. */
const CaravanKind *caravans_kind(const Colony *colony, int32_t ahead);
/* NULL unless one is here, and has a market. */
const CaravanKind *caravans_here(const Colony *colony);

int64_t caravans_usual_price(const Colony *colony, int32_t resource);
/* The gold for buying that many lots, or for selling them if negative: from the caravan that is here, or else as the
 * next will find the prices. */
int64_t caravans_quote(const Colony *colony, int32_t resource, int32_t lots);

/* Brings and sends off caravans. Does nothing unless that is due, so it is safe at any tick. */
void caravans_review(Colony *colony);
/* The tick of the next review, or INT64_MAX. */
int64_t caravans_due(const Colony *colony);

/* The inputs `trade` and `standing_order`. */
Status caravans_trade(Arena *arena, Colony *colony, Value input);
Status caravans_set_order(Arena *arena, Colony *colony, Value input);
