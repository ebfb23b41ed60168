/* The permanent log of attempts, its search, and undoing one. */
#pragma once

#include "kernel/host.h"

extern const Table ATTEMPTS, ATTEMPTS_BY_OWNER;
extern const Command HISTORY_COMMANDS[];
extern const Function HISTORY_FUNCTIONS[];
extern const Schema ATTEMPT_FIELDS[];

/* Logs an attempt by `call->player`, and posts it. This adds `attempt`, `time`, and who they are, to `entry`. */
Status history_add(Call *call, Value *entry);
/* The name of whoever is running an admin command. */
Status history_admin_name(Call *call, const char **name);
