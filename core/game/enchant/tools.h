/* `enchant odds` and `enchant curve`. */
#pragma once

#include "kernel/system.h"

extern const Subcommand ENCHANT_TOOLS[];
