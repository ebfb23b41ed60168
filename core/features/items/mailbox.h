/* Each player's mailbox. A letter is an owner in the ledger, so what waits in it is counted like anything else. */
#pragma once

#include "kernel/host.h"

extern const System MAILBOX_SYSTEM;

/* Writes a letter, and gives the ledger owner to mint or move its contents to. Both texts fit SCHEMA_WORDS, and
 * `body` may be null. */
Status mailbox_send(Call *call, const char *player, Value subject, Value body, const char **owner);
/* The same for the one letter that holds whatever the player had no room for. */
Status mailbox_overflow(Call *call, const char *player, const char **owner);
/* Burns up to `*count` from that letter, and lowers `*count` by as many. */
Status mailbox_burn_overflow(Call *call, const char *player, const char *item, int64_t *count, const char *sink);
/* Whether that ledger owner is one of the player's letters. */
bool mailbox_is_for(Arena *arena, const char *owner, const char *player);
