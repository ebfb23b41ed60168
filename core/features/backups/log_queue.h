/* Takes each batch as it becomes durable, and has a thread append it to the history.
 *
 * Batches wait in memory, so the folder never holds up a commit. If too many are waiting they are dropped, and like a
 * crash that leaves a gap, which the next opening of the history finds. Only a full copy closes one. */
#pragma once

#include "features/backups/background.h"
#include "features/backups/log_writer.h"
#include "kernel/host.h"

enum { LOG_QUEUE_MAX_BYTES = 64 << 20 };

typedef struct LogQueueState {
    const char *history;
    bool is_open;    /* the folder has been compared with the store */
    bool needs_copy; /* nothing that it writes can be restored until there is a full copy */
    Trouble trouble;
    /* The newest segment, and how much of it is on the disk. */
    char segment[FILE_NAME_SIZE];
    int64_t segment_bytes;
    /* Monotonic: since when the oldest write has waited that became restorable since the owner zeroed this. */
    int64_t saved_since_ms;
} LogQueueState;

typedef struct LogQueue LogQueue;

/* Before the first batch. It calls `changed` from the loop whenever its state may have. */
LogQueue *log_queue_new(Host *host, Callback changed, void *data);
void log_queue_free(LogQueue *queue);
LogQueueState *log_queue_state(LogQueue *queue);

/* In each transaction that puts a version in force. */
Status log_queue_adopt(Call *call, LogQueue *queue);
/* Nothing is written before this. */
void log_queue_begin(LogQueue *queue);
/* Any change to the site's files goes in before the next batch. It may be called within a commit. */
void log_queue_note_files(LogQueue *queue);
/* The same, in a new segment, so that a full copy made now depends on no earlier one. */
void log_queue_end_segment(LogQueue *queue);
/* A full copy as of that batch is in that history. */
void log_queue_note_copy(LogQueue *queue, const char *history, int64_t batch);
/* Leaves the history to whoever else is writing it. */
void log_queue_fork(LogQueue *queue);

/* Tries at once to open the history and write all that is waiting, even if nothing is backed up otherwise. */
void log_queue_flush(LogQueue *queue);
/* Until that has succeeded or failed. */
bool log_queue_is_flushing(const LogQueue *queue);
Background *log_queue_background(LogQueue *queue);
/* Monotonic: when the oldest write that cannot be restored from the folder was made, or 0 if there is none. */
int64_t log_queue_behind_since_ms(const LogQueue *queue);
