/* The exchange's half of the relay: one numbered log, which every server adds to and reads. */
#pragma once

#include "game/exchange/shared.h"

/* A batch is small, since listeners may announce each of its events within one transaction. */
enum { BULLETINS_KEPT = 1000, BULLETINS_BATCH = 8, BULLETINS_PAGE = 100 };

extern const Table BULLETINS;       /* number → a post */
extern const Table BULLETIN_TOKENS; /* the token of each of those → true */
extern const Table BULLETIN_HEAD;   /* "" → the last number */

/* A procedure. `{after, posts}` adds each post whose `token` is new, and gives `{posts, until}`: some of those past the
 * number `after`, and the number of the last of them. An `after` past the end skips to the end. A newcomer has none,
 * and gives `since_ms`: it skips all but those of the last batch whose `at_ms` is later. Both times are by
 * the sender's clock, which read `now_ms`. The answer also has the exchange's `incarnation`. */
Status bulletins_swap(Shared *shared, Value message, Value *answer);
/* A procedure. `{server, after, erase}` looks at that server's posts in the page past the key `after`. It empties those
 * whose keys are in `erase`, and gives `{posts, next}`: the `key` and `players` of the others, and any next `after`. */
Status bulletins_review(Shared *shared, Value message, Value *answer);
