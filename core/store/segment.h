/* The files of a backup: a full copy, or a segment of the batches that followed one. docs/backup-format.md has the
 * bytes.
 *
 * Each is a row of frames. A frame is compressed by itself, and its checksum covers the one before it. So any prefix of
 * whole frames is valid, and a writer may append a frame, sync, and rely on it. Everything here waits for the disk. */
#pragma once

#include "base/text.h"
#include "store/store.h"

enum {
    FRAME_BYTES = 4 << 20,       /* a writer ends a frame once it holds this much */
    FRAME_MAX_BYTES = 128 << 20, /* one row or batch may take it further, as far as this */
    CHECKSUM_BYTES = 16,
};

typedef enum FrameKind {
    FRAME_NONE,    /* the file has ended */
    FRAME_HEAD,    /* first: a record with the position that the file starts from */
    FRAME_ROWS,    /* of a full copy, in order of key */
    FRAME_BATCHES, /* of a segment, in order of number */
    FRAME_FILES,   /* a record that lists parts of the site's files */
    FRAME_END,     /* last, in a full copy */
} FrameKind;

/* Borrowed bytes. Each `take` moves past what it has read, and gives false if that is malformed or not there. */
typedef struct Bytes {
    const unsigned char *at;
    size_t size;
} Bytes;

static inline Bytes buffer_bytes(const Buffer *buffer)
{
    return (Bytes){(const unsigned char *)buffer->bytes, buffer->size};
}

typedef struct StoredRow {
    Bytes key, value; /* a value of no bytes deletes the row */
} StoredRow;

void row_append(Buffer *rows, StoredRow row);
bool row_take(Bytes *rows, StoredRow *row);

typedef struct LoggedBatch {
    int64_t number, at_ms; /* UTC */
    Bytes rows;
} LoggedBatch;

/* Only from within a follower (store_follow): these are about the batch that has just become durable. */
size_t logged_batch_size(const Store *store);
void logged_batch_append(Buffer *batches, const Store *store, int64_t at_ms);
/* A batch that is taken has only well-formed rows. */
bool logged_batch_take(Bytes *batches, LoggedBatch *batch);

typedef struct SegmentHead {
    Position position;  /* of a full copy, or of the store before a segment's first batch */
    char run[RUN_SIZE]; /* that wrote it */
    int64_t made_ms;
} SegmentHead;

typedef struct SegmentWriter {
    int fd;
    int64_t size;
    unsigned char checksum[CHECKSUM_BYTES];
} SegmentWriter;

/* These give 0 or an errno, and do not sync. After a failure, write no more to that file. */
int segment_begin(SegmentWriter *writer, int fd, const SegmentHead *head);
int segment_write(SegmentWriter *writer, FrameKind kind, Bytes content);
int segment_write_record(SegmentWriter *writer, FrameKind kind, Value record);

typedef struct SegmentReader {
    /* Gives fewer than `size` bytes only at the end. */
    Status (*read)(Arena *arena, void *data, void *into, size_t size, size_t *got);
    void *data;
    int64_t offset; /* of the end of the last good frame */
    unsigned char checksum[CHECKSUM_BYTES];
} SegmentReader;

typedef struct Frame {
    FrameKind kind;
    Bytes content;
} Frame;

/* These fail with `torn` where the file ends within a frame, and with `damaged` for other faults in it. The message
 * fits after the file's name. Set `read` and `data` first. */
Status segment_open(Arena *arena, SegmentReader *reader, SegmentHead *head);
Status segment_next(Arena *arena, SegmentReader *reader, Frame *frame);
Status frame_record(Arena *arena, Frame frame, Value *record);
/* Whether a file starts as these do. */
bool segment_has_magic(const char *path);
