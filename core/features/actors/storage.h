/* The rows of the actors in stored rooms. A row is written with each transaction that changes its actor. Walking alone
 * writes nothing: where they have got to is saved when the room empties. */
#pragma once

#include "features/actors/actor.h"

extern const Migration ACTOR_MIGRATIONS[];

/* The room's actors, read from the store the first time. */
Status actor_set_load(Call *call, Room *room, ActorSet **set);
/* Writes or deletes its row, if it is one that is stored. */
Status actor_store(Call *call, Actor *actor);
/* Changes it and stores it. */
Status actor_update(Call *call, Actor *actor, ActorState state, bool noticed);
/* The same for one of its details. Null removes that. */
Status actor_update_detail(Call *call, Actor *actor, Detail detail, Value value, bool noticed);
/* Stores those that have walked since they were last stored. */
Status actors_store_walkers(Call *call, const ActorSet *set);
Status actors_drop_rows(Call *call, Room *room);
