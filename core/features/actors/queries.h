/* The Lua functions that find actors and players in a room. */
#pragma once

#include "kernel/host.h"

extern const Function ACTOR_QUERIES[];
