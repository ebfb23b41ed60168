/* Makes a store's file from the rows of a backup. Everything here waits for the disk. */
#pragma once

#include "store/format.h"
#include "store/segment.h"

/* A key of META_TABLE that a restore sets to true. Whoever must make up for lost time deletes it. */
#define META_RESTORED "restored"

typedef struct Rebuild Rebuild;

/* `fd` is an empty file, and stays the caller's. Writes fail with `no_room` before its disk has less than
 * `spare_bytes` free. */
Status rebuild_begin(Arena *arena, int fd, int64_t spare_bytes, Rebuild **rebuild);
/* Those of a full copy, which sort after all before them. Fails with `damaged` if they do not, or are malformed. */
Status rebuild_append(Arena *arena, Rebuild *rebuild, Bytes rows);
/* Those of a batch. */
Status rebuild_apply(Arena *arena, Rebuild *rebuild, Bytes rows);
/* A missing row reads as null. */
Status rebuild_get(Arena *arena, Rebuild *rebuild, const Table *table, const char *key, Value *row);
Status rebuild_put(Arena *arena, Rebuild *rebuild, const Table *table, const char *key, Value row);
/* Puts all rows in the file, which is not synced. */
Status rebuild_finish(Arena *arena, Rebuild *rebuild);
void rebuild_free(Rebuild *rebuild);

/* A path that opens the same file as `fd`, even one that has no name. */
const char *path_of_descriptor(Arena *arena, int fd);
