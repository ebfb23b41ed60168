/* Lines from stdin. At a terminal they have a prompt, editing and a history. */
#pragma once

#include "base/arena.h"

bool terminal_is_there(void);
/* Without its line end. NULL at the end of the input. */
const char *terminal_read_line(Arena *arena, const char *prompt);
