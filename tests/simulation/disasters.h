/* Restores that take too long a chain of events for chance alone to bring about. */
#pragma once

#include "world.h"

/* In some seeds, and only as far as the restore: the storm that follows is what recovers from it. */
void disasters_begin_with_one(World *world);
