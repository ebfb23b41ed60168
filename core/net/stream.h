/* Connected sockets, read and written with as few system calls as can be.
 *
 * What is written goes out once, at the end of the loop's pass. A switchboard watches many streams for input. While
 * only a few are talking it serves each as it speaks. In a crowd it serves them all together, every
 * SWITCHBOARD_PACE_MS, since waking for each message would cost more than handling it. */
#pragma once

#include "net/loop.h"

enum { SWITCHBOARD_PACE_MS = 8, SWITCHBOARD_CROWD = 100 /* streams that speak within a tenth of a second */ };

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

/* `fd` does not block, and stays the caller's to close after stream_free. */
Stream *stream_new(Switchboard *board, int fd, StreamHandler handler);
void stream_free(Stream *stream);

/* Gives how many bytes there were, 0 for none yet, or -1 once the peer has gone. */
ptrdiff_t stream_read(Stream *stream, void *bytes, size_t size);
void stream_write(Stream *stream, const void *bytes, size_t size);
/* Written, but not yet taken by the kernel. */
size_t stream_backlog(const Stream *stream);
/* Once the backlog is gone, tells the peer that nothing more will come. */
void stream_end(Stream *stream);
