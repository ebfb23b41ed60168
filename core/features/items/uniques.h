/* A mod's own unique items: each has a uid, and data that only that mod may write. */
#pragma once

#include "features/items/items.h"

extern const UniqueKind MOD_UNIQUE_KIND;
extern const System UNIQUES_SYSTEM;

/* The Lua `Unique` that this owner holds. Refuses with `not_owned`, for gear and golems too. */
Status unique_load(Call *call, const char *owner, const char *uid, Value *shown);
Status unique_burn(Call *call, const char *owner, const char *uid, const char *sink);
