/* The Lua functions that read and change one actor where it stands. */
#pragma once

#include "kernel/host.h"

extern const Function ACTOR_METHODS[];
