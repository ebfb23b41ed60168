/* Model packs: an admin's glTF files, which browsers draw in place of looks. Each version reads those that its config
 * names, and nothing else in the folder is served. One that is broken is a warning, and is left out. */
#pragma once

#include "kernel/system.h"

extern const System MODELS_SYSTEM;
