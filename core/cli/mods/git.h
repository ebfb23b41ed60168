/* Packages from git repositories, through the git program. */
#pragma once

#include "cli/mods/package.h"

/* "https://…", "ssh://…", "file://…", "git@host:path", or the folder of a bare repository. */
bool git_is_source(Arena *arena, const char *source);
/* `ref` is a branch or a tag, or NULL for the default branch. */
Status git_to_package(Package *package, const char *url, const char *ref);
