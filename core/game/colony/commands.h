/* What players do: founding, joining and entering colonies, and working in them. */
#pragma once

#include "host/system.h"

extern const Command COLONY_COMMANDS[];
extern const Event COLONY_EVENTS[];

/* Adds `colonies` to the result, for `call->player`. */
Status colony_list(Call *call);
