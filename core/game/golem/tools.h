/* The subcommands that show an admin what the config and mods on disk make of golems. */
#pragma once

#include "kernel/host.h"

extern const Subcommand GOLEM_TOOLS[];

// clang-format off
#define SEED_OPTION {"seed", SCHEMA_INT, "Of its luck.", 0, (double)VALUE_INT_MAX, DEFAULT_INT(1), .type_name = "N"}
// clang-format on
