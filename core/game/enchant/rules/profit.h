/* Whether crystals can be farmed by buying scrolls and breaking gear with them. Pure. */
#pragma once

#include "game/enchant/rules/odds.h"

typedef struct PricedScroll {
    const Scroll *scroll;
    int64_t price; /* in the crystals that the gear breaks into */
} PricedScroll;

typedef struct Profit {
    double crystals;             /* expected from one new piece, less the scrolls; 0 if it is best left alone */
    const PricedScroll *culprit; /* the scroll to start with */
} Profit;

/* What a player gains who chooses the best of `offers` at each level. All of them fit the design. */
Profit profit_of(const Design *design, const PricedScroll *offers, size_t count, int32_t multiplier);
