/* Swinging at rocks, and what they pay and drop. */
#pragma once

#include "kernel/system.h"

extern const Command MINING_COMMANDS[];
