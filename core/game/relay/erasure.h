/* Takes deleted players out of this server's posts on the exchange. A post lists the `players` that it is about, so no
 * name has to be kept to find it. The posts are gone through after each deletion, and again whenever the exchange has
 * a new incarnation, since a restore brings them back. */
#pragma once

#include "game/exchange/exchange.h"

extern const Table RELAY_ERASURES; /* "" → the incarnation that the posts are clean in, or "" after a deletion */

/* `call->player`, and each player whose id or name is a text in `data`. */
Status erasure_find_players(Call *call, Value data, Value *players);
/* For a post, or a line of bulletins_review. One that does not say whom it is about may be about anyone. */
Status erasure_applies(Call *call, Value post, bool *applies);

/* A pass over the posts. */
typedef struct Erasure {
    bool running;
    int64_t deletions; /* while the server has run */
} Erasure;

Status erasure_note_deletion(Call *call, Erasure *erasure);
/* Whenever the exchange has answered: begins a pass if one is needed. */
Status erasure_resume(Call *call, Erasure *erasure, const char *incarnation);
