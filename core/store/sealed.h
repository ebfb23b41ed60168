/* Backups in the first release's format: an LMDB store in one file, then a checksum. They are only ever read. */
#pragma once

#include "store/rebuild.h"

/* Fails with `bad_backup` unless the file is as it was written. */
Status sealed_backup_read(Arena *arena, const char *file, Rebuild *into);
