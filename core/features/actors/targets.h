/* The things that scripts point at in a room: actors, players and plain spots. */
#pragma once

#include "features/actors/actor.h"

/* A parameter that takes any of the three. */
#define SPOT SCHEMA_ANY, .type_name = "Point|Actor|Player"
#define SOMEONE SCHEMA_ANY, .type_name = "Actor|Player"

int64_t steady_now_ms(const Call *call);

/* An Actor in Lua. */
Value actor_object(Call *call, const Actor *actor);
/* The one that this object stands for, or NULL if it is gone. */
Status actor_lookup(Call *call, Value object, Actor **actor);
/* The one that a script has passed as `self`. Refuses with `no_such_actor`. */
Status actor_argument(Call *call, Actor **actor);
/* The actors of the Room that a script has passed as `self`. A screen then depends on those of the parameter `kind`, or
 * else on all. */
Status actor_set_argument(Call *call, ActorSet **set);

/* Null gives nobody. */
Status target_read(Call *call, Value given, Target *target);
/* An Actor or a Player, or null if it is nobody or an actor that has gone. */
Status target_object(Call *call, const ActorSet *set, Target target, Value *object);
/* Where it is at that time, which may be a little ahead. False if it is not in this room. */
bool target_place(const ActorSet *set, const Target *target, int64_t at_ms, Point *at);
/* An actor that has just been removed is where its object says. Refuses with `not_in_room` for a player who is not
 * here. */
Status spot_read(Call *call, const ActorSet *set, Value given, Point *at);
