/* Bringing actors into a room, projectiles among them. */
#pragma once

#include "features/actors/actor.h"

extern const Function SPAWNING_FUNCTIONS[];

/* `options` are as Room:spawn's, but for where. */
Status actor_spawn(Call *call, ActorSet *set, const ActorKind *kind, Point at, Value options, Actor **actor);
/* Lets those in the room fetch any secret look that is in these settings. */
void actor_reveal(Call *call, const ActorSet *set, Value shown);
