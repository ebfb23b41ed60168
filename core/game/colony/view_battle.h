/* A raid, as clients are shown it on each tick. */
#pragma once

#include "game/colony/sim/state.h"

/* False in peace. An input within a tick must not show that tick's arrows again, and so asks without shots. */
Value view_battle(Arena *arena, const Colony *colony, bool with_shots);
