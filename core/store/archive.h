/* Numbered rows that have left the store for good, in DATA/archive/KIND/FIRST.jsonl.zst: one JSON object on a line,
 * which zstdgrep and jq can read. Backups hold that folder. Everything here waits for the disk. */
#pragma once

#include "base/status.h"

#define ARCHIVE_FOLDER "archive"

/* Durably, replacing any file that starts at the same number. `rows` are maps, in order. */
Status archive_write(Arena *arena, const char *data, const char *kind, int64_t first, Value rows);
/* The paths of that kind's files, newest first. */
Value archive_files(Arena *arena, const char *data, const char *kind);
/* The rows of one. If `having` is set, only those whose line has that text, which is far quicker. */
Status archive_read(Arena *arena, const char *path, const char *having, Value *rows);
