/* What a script moves things between: a player, or one of its own vaults. */
#pragma once

#include "kernel/host.h"

typedef struct Holder {
    const char *owner; /* in the ledger */
    const char *vault; /* its id, or NULL for a player */
} Holder;

// clang-format off
#define HOLDER(name) {name, SCHEMA_ANY, .type_name = "Player|Vault"}
// clang-format on

Status holder_argument(Call *call, const char *name, Holder *holder);

/* Moves what is counted. What a player has no room for goes to their mailbox. */
Status holder_pay(Call *call, Holder from, Holder to, const char *item, int64_t count);
/* Moves a unique thing likewise, or refuses with `vault_full`. Its system has already let go of it. `*owner` is where
 * it went, which may be a letter. */
Status holder_pass(Call *call, Holder from, Holder to, const char *uid, const char **owner);
/* After taking something from it in another way. A vault that is empty is closed, and its stakes end. */
Status holder_tidy(Call *call, Holder holder);

/* The outcome of taking from a holder, as the player who asked may hear it. Unless they are that holder, a refusal
 * keeps its code, but neither says what the holder has nor calls it theirs. */
Status holder_outcome(Call *call, Holder holder, Status status);
