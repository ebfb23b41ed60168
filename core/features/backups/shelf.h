/* The folder of scheduled backups, named SERVER-20260105T000000Z.backup. A store keeps a register of those that it made
 * (register.h), and no other file is ever touched. All but shelf_of wait for the disk. */
#pragma once

#include "features/backups/retention.h"
#include "kernel/version/version.h"

typedef struct Shelf {
    const char *folder, *server;
    bool is_default; /* so that no other store has been told to use it */
} Shelf;

/* Where that config puts them. */
Shelf shelf_of(Arena *arena, const Version *version);
/* The first name for that time, or for a later second, that no file has. */
const char *shelf_free_name(Arena *arena, Shelf shelf, int64_t utc_ms);
const char *shelf_path(Arena *arena, Shelf shelf, const char *name);

/* `{name, file, made_ms, bytes}`, the latest `made_ms` first. That is what the name says, which may be wrong. */
Value shelf_list(Arena *arena, Shelf shelf);
/* The same, whichever server they are of. */
Value shelf_list_all(Arena *arena, Shelf shelf);
/* `made` is the register. Deletes those in it that `retention` does not keep. */
void shelf_prune(Arena *arena, Shelf shelf, Value made, Retention retention);
/* For one that was not verified, if it was written at all. It replaces the last such, and never counts as a backup. */
void shelf_set_aside(Arena *arena, Shelf shelf, const char *name);
