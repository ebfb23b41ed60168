/* The commands by which players and admins handle a collection. */
#pragma once

#include "kernel/host.h"

extern const Command COLLECTION_COMMANDS[];

/* Adds the golems, eggs and multipliers of `call->player` to the result. */
Status collection_describe(Call *call);
