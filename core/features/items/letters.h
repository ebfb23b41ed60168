/* Letters as they are stored: reading them a page at a time, and erasing a player from them. */
#pragma once

#include "kernel/host.h"

#define LETTER_OWNER "letter:"
#define LETTERS_FORGET_TIMER "mail.forget"

enum { LETTERS_MAX_LISTED = 100, LETTER_MAX_UIDS_LISTED = 100 };

extern const Table LETTERS; /* player/id → {subject, body, sent_ms, mod} */

/* Whose its contents are in the ledger. */
const char *letter_owner(Arena *arena, const char *player, const char *id);
/* What a stored letter counts against the storage of the mod that sent it. */
int64_t letter_cost(Value letter);

typedef struct LetterRange {
    const char *player;
    int64_t skip, limit; /* newest first */
} LetterRange;

/* A list of `{id, subject, body, sent_at, items, uniques, uids}`. The texts are not yet translated. */
Status letters_list(Call *call, LetterRange range, Value *letters);
/* Stops at `most`. */
Status letters_count(Call *call, const char *player, int64_t most, int64_t *count);

/* A `forget_player` hook, and the timer that goes on with its work. */
Status letters_forget(Call *call);
Status letters_go_on_forgetting(Call *call);
