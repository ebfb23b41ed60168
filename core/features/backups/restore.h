/* Makes a store's file, and the site's files, from whatever an admin names: a file, a shelf, a bucket, or one history
 * in either. Everything here waits. */
#pragma once

#include "features/backups/site_files.h"

typedef struct Restore {
    const char *place;
    int64_t until_ms; /* UTC, or INT64_MAX for the last write */
    int fd;           /* an empty file, for the store */
    SiteFolders into; /* folders that are not there yet. Any may be NULL */
    int64_t spare_bytes;
    bool is_trial; /* the store will only be audited */

    /* What came of it. */
    const char *from; /* the history or the file */
    int64_t at_ms;    /* of the last write that it has, or 0 if the backup does not say */
    int64_t batches;  /* that were applied after the full copy */
    Value faults;     /* texts: what was damaged or missing on the way */
    Value notes;      /* texts: what else the admin should know */
} Restore;

Status restore_run(Arena *arena, Restore *restore);
