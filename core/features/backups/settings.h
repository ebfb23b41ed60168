/* config/backup.lua, with what else a job on another thread needs to know. */
#pragma once

#include "features/backups/shelf.h"
#include "features/backups/site_files.h"

extern const Schema BACKUP_CONFIG;

typedef struct BackupSettings {
    Shelf shelf;
    const char *data;
    SiteFolders folders;
    const char *bucket; /* NULL for none */
    int64_t every_ms;   /* with 0, nothing is written unless an admin asks */
    int64_t spare_bytes;
    Retention retention;
} BackupSettings;

/* All of it is copied into `arena`. */
BackupSettings backup_settings(Arena *arena, const Version *version);
