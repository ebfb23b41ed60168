/* Appends to the segments of one history. Everything here waits for the disk. */
#pragma once

#include "features/backups/settings.h"

#include <sys/queue.h>

/* Batches that follow each other, or with none, a request to write whichever of the site's files have changed. */
typedef struct Chunk {
    Arena arena;
    Buffer batches;
    Position before, after;
    bool ends_segment; /* the one that is open before it */
    int64_t at_ms;     /* UTC */
    int64_t since_ms;  /* monotonic */
    STAILQ_ENTRY(Chunk) link;
} Chunk;

typedef STAILQ_HEAD(Chunks, Chunk) Chunks;

enum { FILE_NAME_SIZE = 80 };

typedef struct LogWriter {
    /* Set by its owner. */
    BackupSettings settings;
    const char *history;
    char run[RUN_SIZE];

    int lock_fd;
    SegmentWriter segment; /* its `fd` is -1 between segments */
    Position position;
    int64_t began_ms;
    /* The newest segment, and how much of it is on the disk. */
    char name[FILE_NAME_SIZE];
    int64_t synced_bytes;
} LogWriter;

typedef enum Opening {
    OPENED_IN_STEP, /* a full copy and its segments lead to `start` */
    OPENED_WITH_GAP,
    OPENED_NOTHING, /* the history is gone, or has gone on without this store, which needs a new one */
} Opening;

/* Reads every segment since the newest full copy, so that no gap or damage goes unnoticed, however the last run ended.
 */
Status log_writer_open(Arena *arena, LogWriter *writer, Position start, bool is_new, Opening *opening);
/* Writes and syncs. After a failure the same chunks may be given again. Fails with `history_gone` if the folder is. */
Status log_writer_append(Arena *arena, LogWriter *writer, const Chunks *chunks);
void log_writer_close(LogWriter *writer);
