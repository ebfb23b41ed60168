/* Reads and writes files. This waits for the disk: call it at start-up or on a worker. */
#pragma once

#include "base/status.h"

enum { FILES_MAX_COUNT = 4096, FILES_MAX_DEPTH = 8 };

typedef struct FileFilter {
    const char *const *suffixes; /* NULL takes every file */
    size_t max_file_bytes, max_total_bytes;
    /* Gives each file's size and time of change in place of its bytes, to see cheaply whether any changed. */
    bool stamps_only;
} FileFilter;

/* Gives a sorted map from each file's path below `folder` to its bytes. Follows links, and leaves out names
 * that start with a dot, as editors' swap files do. */
Status files_read(Arena *arena, const char *folder, FileFilter filter, Value *files);

/* The bytes of one file, which may be a pipe. */
Status file_read(Arena *arena, const char *path, size_t max_bytes, Value *bytes);

/* Whole or not at all, and durably. A link stays a link. Sets errno if it fails. */
bool file_replace(Arena *arena, const char *path, Value bytes);

/* Makes `path` and its parents; `path` itself with `mode`. */
Status folder_create(Arena *arena, const char *path, unsigned mode);
bool folder_exists(const char *path);
/* A new, empty one among the system's temporary files. */
Status folder_create_temporary(Arena *arena, const char **path);
/* With all that is in it. */
void folder_remove(const char *path);
