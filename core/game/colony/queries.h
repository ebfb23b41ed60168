/* What scripts can read of a colony's simulation. Each is a method of Colony. */
#pragma once

#include "game/colony/room.h"

extern const Function COLONY_QUERIES[];
