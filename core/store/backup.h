/* Copies a store to one file, and back. Both wait for the disk, and neither overwrites anything. */
#pragma once

#include "store/format.h"

/* A key of META_TABLE that a restore sets to true. Whoever must make up for lost time deletes it. */
#define META_RESTORED "restored"

/* One moment of the store in `folder`, whether a server is using it or not. The file is an LMDB store, then
 * a checksum. */
Status backup_write(Arena *arena, const char *folder, const char *file);
/* Refuses with `bad_backup` unless the file is as it was written. */
Status backup_check(Arena *arena, const char *file);
/* `folder` has no store, or one without a row. */
Status backup_restore(Arena *arena, const char *file, const char *folder);
