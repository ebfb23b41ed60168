/* Timers for mods: gm.every, gm.timer and gm.window. */
#pragma once

#include "kernel/system.h"

extern const System SCHEDULES_SYSTEM;
