/* One server's scheduled backups in a folder, named SERVER-20260105T000000Z.backup. No other file is ever touched. All
 * but the first two wait for the disk. */
#pragma once

#include "base/value.h"
#include "features/backups/retention.h"

typedef struct Shelf {
    const char *folder, *server;
} Shelf;

/* An empty `folder` is beside `data`. */
Shelf shelf_of(Arena *arena, const char *folder, const char *data, const char *server);
const char *shelf_path(Arena *arena, Shelf shelf, int64_t made_ms);

/* `{file, made_ms, bytes}`, newest first. Those dated in the future, by a clock that was wrong, are left out. */
Value shelf_list(Arena *arena, Shelf shelf);
void shelf_prune(Arena *arena, Shelf shelf, Retention retention);
/* For one that was not verified, if it was written at all. It replaces the last such, and never counts as a backup. */
void shelf_set_aside(Arena *arena, Shelf shelf, const char *file);
