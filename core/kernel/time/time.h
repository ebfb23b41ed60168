/* The clock's part in the game: keeping it across restarts, and reading it from Lua. */
#pragma once

#include "kernel/host.h"

extern const System TIME_SYSTEM;

/* At start-up: the clock goes on from where the last commit left it, even if the system's has gone back. */
Status time_restore(Call *call);
/* Stores the clock if no commit has done so lately. Called while anyone is connected. */
Status time_keep_stored(Call *call);
/* The latest that the run before this one can have shown a player the time, even if it ended in a crash. */
int64_t time_last_served_ms(const Call *call);

/* Scripts count seconds. */
Value time_to_script(int64_t ms);
int64_t time_from_script(Value seconds);
/* Up to the year 2500. */
#define SCRIPT_TIME SCHEMA_NUMBER, .max = 1.67e10
