/* A colony's latest inputs, with their ticks, and a state to start from. Only `colony replay` reads it: recovery loads
 * the state. */
#pragma once

#include "game/colony/sim/state.h"
#include "store/tx.h"

enum { JOURNAL_KEPT = 20000 };

extern const Table COLONY_JOURNAL;

/* `colony` has just applied `input`. */
Status journal_append(Tx *tx, const char *id, const Colony *colony, Value input);
/* Rebuilds one from colony_new, up to its last input. */
Status journal_replay(Tx *tx, const char *id, Colony *colony);
