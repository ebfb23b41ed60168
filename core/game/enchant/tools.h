/* `enchant odds` and `enchant curve`. */
#pragma once

#include "host/system.h"

extern const Subcommand ENCHANT_TOOLS[];
