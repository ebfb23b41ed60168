/* The widgets that screens are made of. Each is `gm.ui.NAME` in Lua, and `{type = NAME, …}` on the wire. */
#pragma once

#include "kernel/system.h"
#include "session/icons.h"

extern const Function WIDGETS[];
