/* What mods can ask about golems, and do with them. */
#pragma once

#include "kernel/system.h"

extern const Function GOLEM_FUNCTIONS[];
