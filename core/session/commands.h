/* Runs a command: its role, its arguments, the mods' `before` hooks, and then its handler. */
#pragma once

#include "session/session.h"

extern const System COMMANDS_SYSTEM;

/* Whether a request for it may be remembered under a key. */
bool command_takes_key(const Version *version, const char *name);
/* For `call->player`, or the console if that is NULL, inside the current transaction. Sets `call->result`. */
Status command_run(Call *call, const char *name, Value args);
/* For a player who wants no reply, so a refusal is dropped. False, with nothing done, if it needs a transaction. */
bool command_run_outside_transaction(Arena *arena, Session *session, const char *name, Value args);
/* Asks the mods' hooks about a command that is a `step`, for `call->player`. */
Status command_run_hooks(Call *call, const char *name, Value args);
/* From a command's handler: runs what other systems have added to it, on this same call. */
Status command_run_additions(Call *call);
