#include "features/backups/settings.h"

const Schema BACKUP_CONFIG = {
    .type = SCHEMA_RECORD,
    .fields = FIELDS(
        {"every", SCHEMA_DURATION,
         "Between full copies, which is also how often the backup is proven. With 0 nothing is backed up.",
         DEFAULT_TEXT("6h")},
        {"folder", SCHEMA_TEXT, "Where. Empty is the store's folder with `-backups` added.", .max = 1000,
         DEFAULT_TEXT("")},
        {"bucket", SCHEMA_TEXT,
         "An S3-compatible bucket for an encrypted copy, as in `https://s3.REGION.amazonaws.com/BUCKET/FOLDER`.",
         .max = 500, DEFAULT_TEXT("")},
        {"keep_latest", SCHEMA_INT, "How many of the newest full copies to keep, with every change since.", 1, 1000,
         DEFAULT_INT(4)},
        {"keep_days", SCHEMA_INT, "Any moment of this many days can be restored.", 0, 1000, DEFAULT_INT(7)},
        {"keep_weeks", SCHEMA_INT, "The last full copy of this many weeks is kept too.", 0, 1000, DEFAULT_INT(4)},
        {"spare_mib", SCHEMA_INT, "Backups leave this much of their disk free.", 1, 1e9, DEFAULT_INT(512)})};

BackupSettings backup_settings(Arena *arena, const Version *version)
{
    Value config = version_config(version, "backup");
    const char *bucket = value_text(config, "bucket");
    return (BackupSettings){.shelf = shelf_of(arena, version),
                            .data = arena_text(arena, version->setup->data),
                            .folders = site_folders_of(arena, version->setup),
                            .bucket = *bucket ? arena_text(arena, bucket) : NULL,
                            .every_ms = value_int(config, "every"),
                            .spare_bytes = value_int(config, "spare_mib") << 20,
                            .retention = {.latest = value_int(config, "keep_latest"),
                                          .days = value_int(config, "keep_days"),
                                          .weeks = value_int(config, "keep_weeks")}};
}
