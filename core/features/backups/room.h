/* Keeps backups from filling a disk, which may be the store's. These wait for the disk. */
#pragma once

#include "base/status.h"

/* INT64_MAX if that cannot be told. */
int64_t disk_free_bytes(const char *path);
/* Whether the disk of a history's folder has more than `spare_bytes` free. If not, it first deletes segments from
 * before the newest full copy, oldest first: the present matters more than a moment in the past. */
bool room_make(const char *folder, int64_t spare_bytes);

/* What a writer gives in place of an errno when room_make has failed. */
enum { NO_ROOM = -1 };
/* OK for a `result` of 0. */
Status write_failure(Arena *arena, const char *path, int result);
