/* The exchange's half of the leaderboards: every server's scores, in order. These are procedures (shared.h).
 *
 * A home numbers the changes to its scores, and the exchange keeps a mark: the number of the last that it has. */
#pragma once

#include "game/exchange/shared.h"

/* The mark of a home whose scores are being cleared away. */
#define STANDINGS_CLEARING VALUE_INT_MAX
enum { STANDINGS_BATCH = 32 };

extern const Table STANDINGS_MARKS;   /* home → its mark */
extern const Table STANDINGS_ENTRIES; /* home/board/player → {board, player, name, server, score, at_ms} */
extern const Table STANDINGS_ORDER;   /* board/score, falling/time/home/player → the same */
extern const Table STANDINGS_COUNTS;  /* board/a score's first hex digits → how many go on with each of the 16 */

/* `{home, after, until, changes}` puts those entries in and moves the mark to `until`, if it is at `after`. A score of
 * 0 removes one. `{home, clear}` removes some of the home's entries, and sets its mark to 0 once none is left. Either
 * gives the mark. */
Status standings_update(Shared *shared, Value message, Value *mark);
/* Removes each entry of one player. */
Status standings_erase(Shared *shared, const char *home, const char *player);
/* `{board, count}` → the highest entries, each with its `rank`. Equal scores share a rank, and the one
 * that got there first comes first. */
Status standings_top(Shared *shared, Value args, Value *entries);
/* `{board, score}` → `{above, all}`: how many entries are higher, and how many there are. */
Status standings_place(Shared *shared, Value args, Value *place);
