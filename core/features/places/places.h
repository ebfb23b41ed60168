/* Places: kinds of room that mods define from a map. */
#pragma once

#include "kernel/host.h"

extern const System PLACES_SYSTEM;
