/* The game's systems. */
#pragma once

#include "kernel/system.h"

/* Ends in NULL. A system comes after those that it needs. */
extern const System *const GAME_SYSTEMS[];
