/* glTF models, which browsers draw in place of looks: mods' own, and an admin's pack. Each version reads those of the
 * pack that its config names, and nothing else in that folder is served. One of those that is broken is a warning, and
 * is left out. */
#pragma once

#include "kernel/system.h"

extern const System MODELS_SYSTEM;
