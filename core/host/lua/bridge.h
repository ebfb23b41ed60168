/* Joins a mod's Lua state to the host: the API functions going in, and calls to its handlers. */
#pragma once

#include "host/version/mods.h"

enum { SCRIPT_MAX_WRITTEN_BYTES = 4 << 20, SCRIPT_MAX_DEFINED_BYTES = 96 << 20, SCRIPT_MAX_ATTACHED = 100 };

/* Gives the mod a state with every system's functions in it. */
void bridge_open(Mod *mod);
/* `args` is a list, and `result` may be NULL. The caller undoes the call's work if it fails. */
Status script_call(Call *call, const ScriptFunction *function, Value args, Value *result);
/* Adds one of the calling mod's listeners or hooks. */
Status script_attach(Call *call, const char *kind, const char *name, const ScriptFunction *function);
/* Writes a line to the log in the mod's name, unless it has written too many. */
void script_log(Mod *mod, const char *level, const char *text);
