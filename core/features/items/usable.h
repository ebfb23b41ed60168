/* The items that mods define, and using one. */
#pragma once

#include "kernel/host.h"

extern const System USABLE_SYSTEM;
