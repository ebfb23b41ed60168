/* Changing a scroll from inside the game: what the change would do, saving it, and the log of edits. */
#pragma once

#include "kernel/host.h"

extern const Table EDITS;
extern const Command EDITOR_COMMANDS[];
extern const Function EDITOR_FUNCTIONS[];
