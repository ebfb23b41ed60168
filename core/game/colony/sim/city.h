/* The `city` preset: a colony of 50 that looks after itself with every part of the game. It has all the chains, a
 * mining outpost with a depot, conveyors, a wall with gates, standing orders with the caravans, and quirks. */
#pragma once

#include "game/colony/sim/preset.h"

/* For a colony that has just been founded. */
Status city_build(Preset *preset);
