/* Props: actors that stand on free ground and have one verb, `prop.use`. Nothing can be built over one. One whose mod
 * is gone is hidden, and keeps its ground. */
#pragma once

#include "features/actors/actor.h"

enum { PROPS_MAX_PER_ROOM = 128 };

extern const System PROPS_SYSTEM;

/* Gives the first actor with a size that covers any of these tiles, as a Prop, or null. */
Status prop_at(Call *call, Room *room, int64_t x, int64_t y, int64_t width, int64_t height, Value *prop);
/* Removes any actor. If it is a prop, the room also gets its new list of them. */
Status actor_or_prop_remove(Call *call, Actor *actor);
/* Adds each kind's use to the list `verbs`, for the catalog. */
void props_describe_verbs(Call *call, Value *verbs);
