/* Writes a snapshot of the store, and the site's files, as one file. This waits for the disk. */
#pragma once

#include "features/backups/site_files.h"
#include "store/snapshot.h"

#define PARTIAL_MARK ".partial-"

typedef struct FullCopy {
    const char *file;
    StoreSnapshot *snapshot;
    SegmentHead head;
    SiteFolders folders;
    int64_t spare_bytes; /* see room.h. With 0, the disk may be filled */
} FullCopy;

/* The file gets its name only once it is whole and on the disk, and never replaces another. */
Status full_copy_write(Arena *arena, const FullCopy *copy);
