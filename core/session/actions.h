/* The admins' log: every command that took a role and changed something. It is kept for good. */
#pragma once

#include "kernel/host.h"

extern const System ACTIONS_SYSTEM;

/* For the command that `call` is about to run. If that fails, this is undone with it. */
Status action_record(Call *call);
