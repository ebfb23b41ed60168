/* From C to Lua: running a mod's functions, within its share of the transaction's time. */
#pragma once

#include "kernel/version/mods.h"

enum { SCRIPT_MAX_ATTACHED = 100 };

/* `args` is a list, and `result` may be NULL. The caller undoes the call's work if it fails. */
Status script_call(Call *call, const ScriptFunction *function, Value args, Value *result);
/* The same, for a function that may change its first argument: `*result` is `{returned, argument}`. */
Status script_call_editing(Call *call, const ScriptFunction *function, Value args, Value *result);
/* Adds one of the calling mod's listeners or hooks. Its `data` is the call's `options`. */
Status script_attach(Call *call, const char *kind, const char *name, const ScriptFunction *function);
