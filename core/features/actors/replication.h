/* The `actors` event: tells each player of the actors in their view, and then only of what changes.
 *
 * Legs depend on nothing stored, so they go out at once, ahead of any reply that is waiting for the disk. A change that
 * a transaction made is kept back here until that is durable. So one stream carries both, and in order. */
#pragma once

#include "features/actors/actor.h"

/* Returns whether something has been kept back. */
bool replication_step(ActorSet *set, int64_t now_ms);
/* Has everyone in the room told of everything again. */
void replication_restart(ActorSet *set);
