/* A colony as a record. Two colonies are the same exactly when their records are. */
#pragma once

#include "base/status.h"
#include "game/colony/sim/state.h"

/* Borrows the colony's ids. */
Value colony_encode(Arena *arena, const Colony *colony);
/* Into one from colony_new. Fails with `corrupt` rather than make a state that could not have been encoded. */
Status colony_decode(Arena *arena, Value record, Colony *colony);
const char *colony_hash(Arena *arena, const Colony *colony);
