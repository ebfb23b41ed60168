/* Finds the line of each key in Lua source such as `return { a = { b = 1 } }`. Lua's tables remember no lines,
 * and a message about config needs one. This only skims: a value that is computed is found at the nearest key
 * that is written out. */
#pragma once

#include "base/value.h"

enum { OUTLINE_MAX_DEPTH = 16 };

/* For source that compiles. Gives a map, in the order written, from paths such as "a.b" or "a.list[2]" to lines.
 * `repeats` gets `{path, line, first_line}` for each key that one table sets twice, which Lua allows silently. */
Value outline_read(Arena *arena, const char *source, Value *repeats);
/* The line of `path`, or else of the nearest table around it. */
int outline_line(Value outline, const char *path);
