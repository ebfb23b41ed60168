/* Reads the histories in a folder or in a bucket, alike. Everything here waits. */
#pragma once

#include "features/backups/remote.h"
#include "store/segment.h"

typedef struct Source {
    const char *place; /* a folder, or a bucket's URL */
    Remote remote;     /* has no bucket for a folder */
    /* The file that is being read. */
    const char *name;
    int fd;
    int64_t offset, piece_from;
    Arena piece_memory;
    Value piece;
} Source;

bool source_is_bucket(const char *place);
/* Call source_close whether this succeeds or not. */
Status source_open(Arena *arena, const char *place, Source *source);
void source_close(Source *source);

/* The names of all that it has. */
Status source_histories(Arena *arena, Source *source, Value *names);
Status source_files(Arena *arena, Source *source, const char *history, HistoryFiles *files);
/* Opens one file in place of the last. For a bucket, `history` is the one that was last listed. For a folder it may be
 * NULL, and `name` is then a path. */
Status source_read(Arena *arena, Source *source, const char *history, const char *name, SegmentReader *reader,
                   SegmentHead *head);
