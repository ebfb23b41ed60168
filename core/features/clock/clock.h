/* Moves the game's clock for an admin, and tells screens that time has passed. */
#pragma once

#include "kernel/host.h"

extern const System CLOCK_SYSTEM;
