/* Tries a site's config and scripts as they would be after some writes, without making any. */
#pragma once

#include "kernel/setup.h"

/* `writes` maps paths such as "scripts/town/hud.lua" to bytes, or to null for a deletion. Gives what `gristmill check`
 * would then find, as a list of "file:line: message". */
Value rehearsal_problems(Arena *arena, Setup setup, const char *folder, Value writes);
