/* Events that wait for a mod which cannot hear them yet: it has had its share of the loop, or is being rebuilt.
 *
 * Skipping its listeners would lose what they count, and refusing whatever set them off would let one slow mod close
 * the game. So the event is stored with the transaction that emitted it, as one of that mod's timers, and heard in a
 * transaction of its own. Later events queue behind it, so a mod always hears them in order. */
#pragma once

#include "kernel/version/mods.h"

#define BACKLOG_TIMER "scripts.backlog"

extern const Table BACKLOGS;

/* How many are waiting for that mod. */
Status backlog_count(Call *call, const Mod *mod, int64_t *count);
/* Fails if the backlog is full. */
Status backlog_add(Call *call, const Mod *mod, const Emitted *event);
/* The handler of BACKLOG_TIMER. */
Status backlog_deliver(Call *call);
