/* A history is one line of a store's life, from its first start or from a restore. It is a folder of full copies and
 * segments, on the shelf and in the bucket:
 *
 *     main-20270104T060000.000Z-1f3a9c2e/                         server, beginning, and the id of the store
 *         0000000000000042-20270104T060001.250Z-RUN.segment       the batch before its first, its time, and who wrote
 * it 0000000000000977-20270104T120000.031Z-RUN.backup        a full copy as of that batch
 *         0000000000001305-20270104T130210.400Z-RUN.start.backup  one that the segments before it do not lead to
 *
 * RUN is drawn at each start, so no two processes ever write the same name. */
#pragma once

#include "store/store.h"

typedef struct HistoryName {
    const char *server, *store;
    int64_t began_ms;
} HistoryName;

/* For a new one. It is of the same store as `parent`, which may be NULL. */
const char *history_name_new(Arena *arena, const char *server, const char *parent, int64_t utc_ms);
bool history_name_read(Arena *arena, const char *name, HistoryName *parts);

typedef enum FileKind { FILE_SEGMENT, FILE_COPY, FILE_STARTING_COPY } FileKind;

typedef struct HistoryFile {
    const char *name;
    FileKind kind;
    int64_t batch, made_ms, bytes;
    bool expired; /* see retention.h */
} HistoryFile;

/* Oldest first, once sorted. */
typedef struct HistoryFiles {
    HistoryFile *items;
    size_t count, capacity;
} HistoryFiles;

#define EACH_FILE(file, files)                                                                                         \
    for (HistoryFile *file = (files).items; file && file < (files).items + (files).count; file++)
#define EACH_FILE_NEWEST_FIRST(file, files)                                                                            \
    for (HistoryFile *file = (files).count ? &(files).items[(files).count - 1] : NULL; file;                           \
         file = file == (files).items ? NULL : file - 1)

const char *history_file_name(Arena *arena, FileKind kind, int64_t batch, int64_t utc_ms, const char *run);
/* Borrows `name`. */
bool history_file_read(const char *name, HistoryFile *file);
void history_files_add(Arena *arena, HistoryFiles *files, HistoryFile file);
void history_files_sort(HistoryFiles *files);
/* In sorted files. NULL if there is none. */
HistoryFile *history_files_find(HistoryFiles files, const char *name);
HistoryFile *history_newest_copy(HistoryFiles files);

/* These wait for the disk. */
/* The names in a folder, sorted, or none if it cannot be read. */
Value folder_names(Arena *arena, const char *folder);
Status history_list(Arena *arena, const char *folder, HistoryFiles *files);

/* As in 2027-01-04T06:00:00.250Z, which `restore --at` takes. */
const char *moment_format(Arena *arena, int64_t utc_ms);
/* Reads that, or "2027-01-04 06:00" and the like, with Z, UTC or an offset such as +01:00. Without one it is UTC. */
bool moment_read(const char *text, int64_t *utc_ms);
