/* Takes a deleted player's name out of finished text, which has no mentions (mentions.h) to leave out. */
#pragma once

#include "base/value.h"

/* Puts "…" wherever `name` stands as a word of its own, in either case, in any text at any depth of `*value`. True if
 * it did. */
bool redact_name(Arena *arena, Value *value, const char *name);
