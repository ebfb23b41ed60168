/* What mods can ask about golems, and do with them. */
#pragma once

#include "host/system.h"

extern const Function GOLEM_FUNCTIONS[];
