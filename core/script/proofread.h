/* Finds slips in Lua source that Lua either accepts in silence or reports in words that name no cause. */
#pragma once

#include "base/value.h"

typedef struct Slip {
    int line;
    const char *cause; /* static, or NULL if there is no slip */
} Slip;

/* What is plainly wrong with the syntax, such as quotes from a word processor. `error` is the compiler's message, or
 * NULL if it had none. This allocates nothing. */
Slip proofread_syntax(const char *source, const char *error);
/* For a data file that compiles: a map from each variable that is set and never read to its line. */
Value proofread_unused(Arena *arena, const char *source);
