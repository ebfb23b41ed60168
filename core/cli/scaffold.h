/* Copies folders that came with the program, for people to edit. */
#pragma once

#include "kernel/subcommand/invocation.h"

/* Refuses if `path` is there already: nothing is ever overwritten. */
Status scaffold_check_new(Arena *arena, const char *path);
/* Copies the shipped folder `from` to `to`. Each `word` in paths and text becomes `replacement`. */
Status scaffold_copy(Invocation *invocation, const char *from, const char *to, const char *word,
                     const char *replacement);
Status scaffold_write(Arena *arena, const char *path, const char *text);
