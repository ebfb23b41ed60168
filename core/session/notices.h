/* The host's own messages to players. Locales translate them under `server.notices`. */
#pragma once

#include "kernel/host.h"

/* Words that are put into each reader's language. `english` has a "{slot}" for each of `values`. */
Value notice_words(Arena *arena, const char *id, const char *english, Value values);
/* Shows them to a player who is connected. `style` is a toast's. */
Status notice_send(Call *call, const char *player, const char *style, Value words);
