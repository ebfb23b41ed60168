/* Timers for mods: gm.every, gm.timer and gm.window. */
#pragma once

#include "kernel/call.h"

extern const System SCHEDULES_SYSTEM;

/* The definition that the object `self` stands for, which must be the calling mod's. */
Status schedule_own(Call *call, const char *kind, const Definition **definition);
