/* The commands that show what a mod has in the store, even after it has been removed. */
#pragma once

#include "kernel/system.h"

extern const Command STORED_COMMANDS[];
