/* What lets a mod offer an API as a system does: declared events, classes, and methods that every mod can call.
 * An "event" or a "class" is a Definition whose `args` are its fields and whose `data` is its doc. */
#pragma once

#include "kernel/system.h"

extern const System DECLARATIONS_SYSTEM;
