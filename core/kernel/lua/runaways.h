/* Rests a function that runs out of time or memory whoever calls it. Each player's share of time already holds one
 * player back, but not a crowd who all use the same broken handler. Overruns for one player in a row count once, so
 * that nobody can close a command to the rest. */
#pragma once

#include "kernel/host.h"

enum { RUNAWAY_STRIKES = 3, RUNAWAY_REST_SECONDS = 10 };

extern const System RUNAWAYS_SYSTEM;

/* Fails with `script_budget` while it is resting. */
Status runaway_check(Call *call, const ScriptFunction *function);
/* `status` is how its latest call ended. */
void runaway_note(Call *call, const ScriptFunction *function, Status status);
