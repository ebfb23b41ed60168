/* Finds curves that are allowed, but probably mistakes. Pure. */
#pragma once

#include "game/enchant/rules/odds.h"

/* Appends "file:line: message" to the list `warnings` for each. `table` gives the VIP tiers. */
void advice_for(Arena *arena, const OddsTable *table, const Scroll *scroll, Value *warnings);
