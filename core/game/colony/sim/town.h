/* The `town` preset: a colony of 50 that feeds and defends itself with the first evening's buildings. */
#pragma once

#include "game/colony/sim/preset.h"

/* For a colony that has just been founded. */
Status town_build(Preset *preset);
