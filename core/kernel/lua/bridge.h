/* From Lua to C: what a mod's state can call, and the checks on each call. callbacks.h is the other way. */
#pragma once

#include "kernel/version/mods.h"

enum { SCRIPT_MAX_WRITTEN_BYTES = 4 << 20, SCRIPT_MAX_DEFINED_BYTES = 96 << 20 };

/* Gives the mod a state with every system's functions in it. */
void bridge_open(Mod *mod);
/* Gives a method that a mod has defined to each state that is open. Those that open later find it by themselves. */
void bridge_share(const Version *version, const Function *method);
/* For a state that has come from another version, and whose mods' methods still point into that one. */
void bridge_reattach(Mod *mod);
/* Writes a line to the log in the mod's name, unless it has written too many. */
void script_log(Mod *mod, const char *level, const char *text);
