/* Which occurrences of an event a listener wants, and how much of each: the options of gm.on, which are its `data`.
 * Building an event's tables in Lua costs more than most listeners do with them. */
#pragma once

#include "base/schema.h"

extern const Schema INTEREST_FIELDS[];

/* The name of an entry in `where` that could never match, or NULL. */
const char *interest_find_hopeless(Value options);
/* A field in `where` that is not among an event's `fields`, or NULL. */
const char *interest_find_unknown(Arena *arena, Value options, const Schema *fields, const char **hint);
bool interest_matches(Value options, Value event);
/* What the listener is given. It borrows from `event`. */
Value interest_view(Arena *arena, Value options, Value event);
