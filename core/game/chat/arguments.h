/* Reads a typed line as a command's arguments. */
#pragma once

#include "kernel/host.h"

/* Takes the next word, or what is in double quotes, or with `takes_rest` all that is left. Moves `*line` past it.
 * NULL at the end of the line. */
const char *arguments_take_word(Arena *arena, const char **line, bool takes_rest);
/* `params` lists the names of `fields` in the order in which they are typed. The last takes the rest of the line. One
 * called `player`, or ending in `_player`, takes a name with spaces in it, and refuses with `ambiguous_words` if it
 * could end in two places. */
Status arguments_read(Call *call, const Schema *fields, Value params, const char *line, Value *args);
