/* The part of the Lua API that belongs to no other system: events, imports, config, chance and the log. */
#pragma once

#include "kernel/system.h"

extern const System BASICS_SYSTEM;
