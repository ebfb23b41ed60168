/* An admin's look inside a mod: running code in it, and its profile, stores and timers. */
#pragma once

#include "kernel/system.h"

extern const System DEBUGGING_SYSTEM;
