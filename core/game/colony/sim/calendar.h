/* Seasons, raids, and when caravans and visitors are seen to. */
#pragma once

#include "game/colony/sim/state.h"

/* For a new colony. */
void calendar_start(Colony *colony);
/* Does what is due at this tick. */
void calendar_run(Colony *colony);
/* Works out `calendar_due`. */
void calendar_rebuild(Colony *colony);
/* The input `call_raid`. */
Status calendar_call_raid(Arena *arena, Colony *colony, Value input);
