/* What mods hear from the quarry, and can ask about it. */
#pragma once

#include "kernel/system.h"

extern const Function QUARRY_FUNCTIONS[];
extern const Class QUARRY_CLASSES[];
extern const Event QUARRY_EVENTS[];

/* Adds the progress of `call->player` to `player.show`. */
Status quarry_describe(Call *call);
