/* Posts to a colony's Discord webhook, through the outbox. Its URL is a credential: it is never shown, logged or given
 * to scripts, and only its id and token are kept, so a player cannot aim the server at another host. */
#pragma once

#include "host/host.h"

extern const Command DISCORD_COMMANDS[];
extern const Table COLONY_WEBHOOKS, COLONY_WEBHOOK_LIMITS;

Status discord_is_set(Call *call, const char *colony, bool *is_set);
/* Does nothing without a webhook. `text` is shown as it is, after the colony's name; `at_ms`, unless 0, after that. */
Status discord_post(Call *call, const char *colony, const char *name, const char *text, int64_t at_ms);
/* The handler of the timer `colony.discord`. */
Status discord_carry(Call *call);
