/* What visitors and colonists say of themselves. These are rows, since the simulation has no use for them. */
#pragma once

#include "features/world/rooms.h"

extern const Table COLONY_STORIES;

/* Keeps the `lore`, `plea` and `source` of `who`. */
Status stories_save(Call *call, const Room *room, int32_t person, Value who);
/* Adds those to a map, as far as that person has them. */
Status stories_add_to(Call *call, const Room *room, int32_t person, Value *shown);
Status stories_delete(Call *call, const Room *room, int32_t person);
/* Takes a player's name, which may be NULL, out of all of a colony's. */
Status stories_erase_name(Call *call, const char *colony, const char *name);
