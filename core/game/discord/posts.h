/* Each channel's queue of posts. Only the oldest is ever in the outbox, which keeps them in order. */
#pragma once

#include "kernel/host.h"

#define POST_CARRIER "discord.post"
#define POST_REPLY "discord.posted"

extern const Table DISCORD_WEBHOOKS; /* channel → its path: see wire.h */
extern const Table DISCORD_LIMITS;   /* "id/token", or "" for all → when it may be used again */
extern const Table DISCORD_DEAD;     /* a hash of "id/token" → Discord's reason for refusing it for good */
extern const Table DISCORD_POSTS;    /* channel/number → {number, content, at_ms} */
extern const Table DISCORD_STALLED;  /* channel → true, while it has posts and none of them is in the outbox */

Status posts_add(Call *call, const char *channel, const char *content);
/* Tries again a channel that Discord has refused. */
Status posts_resume(Call *call, const char *channel);
Status posts_is_dead(Call *call, const char *path, bool *is_dead);

/* The handlers of the two timers. */
Status posts_carry(Call *call);
Status posts_ended(Call *call);
/* The system's `forget_player`. */
Status posts_forget_player(Call *call);
