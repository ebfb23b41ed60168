/* The message `colony.changed`; see docs/protocol.md. */
#pragma once

#include "game/colony/sim/state.h"

/* Its data. With `everything`, or without a `before`, each field is there. */
Value view_changes(Arena *arena, const Colony *colony, const Colony *before, bool everything);
