/* What the game calls itself, and what a player sees before they are in any room. */
#pragma once

#include "kernel/system.h"

extern const System FRONT_DOOR_SYSTEM;
