/* Posts to Discord webhooks, through the outbox. A system names a channel of its own, such as "colony.ID".
 *
 * A webhook's URL is a credential: it is never shown, logged or given to scripts. Only its id, token and thread are
 * kept, so nobody who sets one can aim the server at another host. */
#pragma once

#include "kernel/host.h"

enum { DISCORD_MAX_LENGTH = 2000 };

/* A NULL `url` takes the channel's webhook away. Refuses with `bad_webhook` or `dead_webhook`. */
Status discord_connect(Call *call, const char *channel, const char *url);
Status discord_is_connected(Call *call, const char *channel, bool *connected);
/* Appends text that can neither ping, format nor link. It may double in length. */
void discord_escape(Buffer *content, const char *text);
/* `content` is Discord's Markdown. A channel's posts go in order. Does nothing without a webhook. If Discord refuses
 * the webhook for good, it is forgotten and `discord.failed` is emitted. Any other refusal emits `discord.refused`. */
Status discord_post(Call *call, const char *channel, const char *content);
