/* How scripts find colonies, change them, and add to what they can have. */
#pragma once

#include "kernel/system.h"

extern const Function COLONY_FUNCTIONS[];
