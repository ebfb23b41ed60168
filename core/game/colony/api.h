/* Colonies in Lua. */
#pragma once

#include "host/system.h"

extern const Function COLONY_FUNCTIONS[];
extern const Class COLONY_CLASSES[];
