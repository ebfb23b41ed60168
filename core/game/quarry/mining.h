/* Swinging at rocks, and what they pay and drop. */
#pragma once

#include "host/system.h"

extern const Command MINING_COMMANDS[];
