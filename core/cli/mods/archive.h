/* Packages as archives, through libarchive. */
#pragma once

#include "cli/mods/package.h"

/* A zip or a tar, which may be gzipped. */
Status archive_to_package(Package *package, const char *file);
/* A zip with the files in the folder `name`. It holds no time, owner or mode of theirs, so its bytes follow from their
 * paths and content alone. */
Status archive_from_package(const Package *package, const char *name, Value *zip);
