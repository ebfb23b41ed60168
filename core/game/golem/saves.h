/* Imports saves of the game's first version. */
#pragma once

#include "kernel/host.h"

extern const Table GOLEM_IMPORTS; /* player/hash of a save → when it was imported */
extern const Command SAVE_COMMANDS[];

/* The subcommand `golem import`. */
Status saves_import_file(Invocation *invocation);
