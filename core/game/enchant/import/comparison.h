/* The odds of imported scrolls, before and after. Pure. */
#pragma once

#include "game/enchant/import/foreign.h"

/* Gives a list of `{scrolls, items, rows}`, one for each distinct curve. A row is `{from, to, theirs, imported,
 * before}`: the levels being attempted, what their files say, what the files that were written give, and what `before`
 * gives. The last two are missing where the scroll cannot be used. `before` may be NULL. */
Value comparison_make(Arena *arena, const Import *import, const OddsTable *imported, const OddsTable *before,
                      int max_level);
void comparison_print(Buffer *text, Value comparison);
