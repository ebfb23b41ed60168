/* The exchange's half of the relay: one numbered log, which every server adds to and reads. */
#pragma once

#include "game/exchange/shared.h"

/* A batch is small, since listeners may announce each of its events within one transaction. */
enum { BULLETINS_KEPT = 1000, BULLETINS_BATCH = 8 };

extern const Table BULLETINS;       /* number → a post */
extern const Table BULLETIN_TOKENS; /* the token of each of those → true */
extern const Table BULLETIN_HEAD;   /* "" → the last number */

/* A procedure. `{after, posts}` adds each post whose `token` is new, and gives `{posts, until}`: some of those past the
 * number `after`, and the number of the last of them. An `after` past the end skips to the end. A newcomer has none,
 * and gives `since_ms`: it skips all but those of the last batch whose `at_ms` is later. */
Status bulletins_swap(Shared *shared, Value message, Value *answer);
