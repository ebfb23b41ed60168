/* The folder of backups. It holds histories (history.h), and perhaps loose files from the first release, named
 * SERVER-20260105T000000Z.backup. A store deletes only within its own history, and those loose files that are in its
 * register (register.h). All but shelf_of wait for the disk. */
#pragma once

#include "features/backups/retention.h"
#include "kernel/version/version.h"

typedef struct Shelf {
    const char *folder, *server;
    bool is_default; /* so that no other store has been told to use it */
} Shelf;

/* Where that config puts it. */
Shelf shelf_of(Arena *arena, const Version *version);

/* `{name, file, server, made_ms, bytes}`, the latest `made_ms` first. With `server` NULL, of any. */
Value shelf_loose_files(Arena *arena, const char *folder, const char *server);
/* The same for the full copies in histories, with `history` too. That one is listed whichever server it names, and may
 * be NULL. */
Value shelf_copies(Arena *arena, const char *folder, const char *server, const char *own_history);
/* Whether it is on another file system than the store. */
bool shelf_is_apart(const char *folder, const char *data);

typedef struct Thinning {
    Retention retention;
    const char *proven; /* see retention_mark */
    bool is_logging;
} Thinning;

/* Deletes what has expired from a history, and then from `registered`, the store's loose files. */
void shelf_thin(Arena *arena, Shelf shelf, const char *history, Thinning thinning, Value registered);
/* For a full copy that failed its audit. It replaces the last such, and never counts as a backup. */
void shelf_set_aside(Arena *arena, Shelf shelf, const char *file);
