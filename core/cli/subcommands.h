/* The subcommands that belong to no system. Each has a file of its own. */
#pragma once

#include "kernel/subcommand/invocation.h"

extern const Subcommand SERVE, INIT, UPGRADE, CHECK, DOCTOR, ADMIN_COMMAND, AUDIT, BACKUP, VERIFY, RESTORE, MOD_NEW,
    MOD_TEST, MOD_PACK, MOD_INSTALL, MOD_LIST, MOD_REMOVE, CONSOLE, REFERENCE, GOLEM_ECONOMY;

/* These and then the systems' own, ending in one without a name. */
const Subcommand *subcommands_all(Arena *arena, const System *const *systems);
