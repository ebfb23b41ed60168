/* The commands that look into a mod's Lua state. */
#pragma once

#include "kernel/system.h"

extern const Command RUNNING_COMMANDS[];
