/* Connected sockets, read and written with as few system calls as can be.
 *
 * A switchboard watches many streams for input. While only a few are talking it serves each as it speaks. In a crowd it
 * serves them all together, every SWITCHBOARD_PACE_MS or less, since waking for each would cost more than handling it.
 *
 * What is written goes out together, at the end of the loop's pass, unless it is long. Streams that have just spoken
 * go first, so that an answer does not wait behind a message to everyone. */
#pragma once

#include "net/loop.h"

enum { SWITCHBOARD_PACE_MS = 8, SWITCHBOARD_CROWD = 100 /* streams that speak within a tenth of a second */ };
enum { STREAM_LINGER_MS = 110 };

/* What lingers goes out with whatever is written next, or else after STREAM_LINGER_MS. A send costs the same, however
 * little is in it. */
typedef enum Haste { HASTE_PROMPT, HASTE_LINGERS } Haste;

typedef struct Switchboard Switchboard;
typedef struct Stream Stream;

typedef struct StreamHandler {
    Callback readable;
    Callback broken; /* a write has failed. From the loop, and never from inside a function below */
    void *data;
} StreamHandler;

Switchboard *switchboard_new(Loop *loop);
/* After its streams. */
void switchboard_free(Switchboard *board);

/* Sends all that has been written, as far as the kernel takes it, however long that takes. */
void switchboard_flush(Switchboard *board);

/* A stretch of a job that nobody is waiting for. It ends after a few milliseconds, or soon after a stream has spoken or
 * can be answered. Each job keeps its own, which begins zeroed: once it has been cut short, the next does not give way
 * until it has had as long as the loop spent on other things meanwhile. So a busy loop cannot starve the job. */
typedef struct Slice {
    Switchboard *board;
    double asked_ms, listen_at_ms, ends_ms;
    double cut_at_ms; /* on a clock that stands still in slices, or 0 if the job had no more to do */
} Slice;

void slice_begin(Slice *slice, Switchboard *board);
/* Ask only while there is more to do. */
bool slice_has_time(Slice *slice);

/* `fd` does not block, and stays the caller's to close after stream_free. */
Stream *stream_new(Switchboard *board, int fd, StreamHandler handler);
void stream_free(Stream *stream);

/* Gives how many bytes there were, 0 for none yet, or -1 once the peer has gone. */
ptrdiff_t stream_read(Stream *stream, void *bytes, size_t size);
void stream_write(Stream *stream, const void *bytes, size_t size, Haste haste);
/* Written, but not yet taken by the kernel. */
size_t stream_backlog(const Stream *stream);
/* Once the backlog is gone, tells the peer that nothing more will come. */
void stream_end(Stream *stream);
