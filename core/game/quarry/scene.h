/* What clients are told of an instance. docs/protocol.md has the shapes. */
#pragma once

#include "features/world/rooms.h"
#include "game/quarry/state.h"

/* Has no rows. It names, for screens, the thefts in a room. */
extern const Table QUARRY_THEFTS;

/* All of it, for `call->player`. */
Status scene_map(Call *call, const Room *room, Value *map);
int64_t scene_rock_health(const Version *version, const Quarry *quarry, int64_t rock);

/* Each sends a `quarry.changed` to the room. */
Status scene_tell_rock(Call *call, const Room *room, int64_t rock);
Status scene_tell_base(Call *call, const Room *room, int64_t base);
Status scene_tell_thefts(Call *call, const Room *room);

/* Sends an event whose data `describe` makes for each reader, since it holds names in their language. */
Status scene_tell_each(Call *call, const Room *room, const char *event, Handler describe);
