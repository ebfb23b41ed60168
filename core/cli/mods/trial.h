/* Shows what a site would be with some of its files changed, without touching it. */
#pragma once

#include "kernel/version/version.h"

/* Makes the folder `to` hold what `from` does, with `changes` laid over it: path → bytes, or null to leave out that
 * file or all below that folder. Whatever they do not touch is a link. */
Status trial_folder(Arena *arena, const char *from, const char *to, Value changes);
/* The version that the site would have with `files` as the mod `name`, or with null without that mod. Its Lua runs in
 * the sandbox, as on any reload. The caller frees it. */
Status trial_version(Arena *arena, const Setup *setup, const char *name, Value files, Version **version);
