/* The list of the host's own systems. */
#pragma once

#include "kernel/setup.h"

/* A setup that has nothing yet but its systems: the host's own, then `game`'s. */
Setup setup_with_systems(Arena *arena, const System *const *game);
