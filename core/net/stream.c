#include "net/stream.h"

#include "base/clock.h"

#include <errno.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <unistd.h>

enum { MAX_READY = 256, CROWD_WINDOW_MS = 100, LEAST_OUTPUT_BYTES = 1024 };

struct Switchboard {
    Loop *loop;
    int epoll;
    Trigger *spoken, *paced; /* one of them is set */
    struct epoll_event ready[MAX_READY];
    int ready_count;
    int64_t window; /* numbers the stretch of time in which `speakers` are counted */
    int speakers;
    bool was_crowded; /* in the window before */
};

struct Stream {
    Switchboard *board;
    int fd;
    StreamHandler handler;
    char *output; /* NULL while there is no backlog */
    size_t sent, size, capacity;
    Trigger *flush;
    int64_t window; /* in which it last spoke */
    bool flushing, ending;
};

static void serve(void *data)
{
    Switchboard *board = data;
    int64_t began_ms = monotonic_ms(), window = began_ms / CROWD_WINDOW_MS;
    if (window != board->window) {
        board->was_crowded = window == board->window + 1 && board->speakers >= SWITCHBOARD_CROWD;
        board->window = window;
        board->speakers = 0;
    }
    board->ready_count = epoll_wait(board->epoll, board->ready, MAX_READY, 0);
    for (int i = 0; i < board->ready_count; i++) {
        Stream *stream = board->ready[i].data.ptr;
        if (!stream)
            continue;
        board->speakers += stream->window != window;
        stream->window = window;
        stream->handler.readable(stream->handler.data);
    }
    /* The kernel walks every stream each time that the board is watched again, so that is done only as a crowd goes. */
    if (board->was_crowded) {
        trigger_cancel(board->spoken);
        trigger_set(board->paced, board->ready_count < MAX_READY ? began_ms + SWITCHBOARD_PACE_MS - monotonic_ms() : 0);
    } else {
        trigger_await(board->spoken);
    }
    board->ready_count = 0;
}

Switchboard *switchboard_new(Loop *loop)
{
    Switchboard *board = NEW(Switchboard);
    board->loop = loop;
    board->epoll = epoll_create1(EPOLL_CLOEXEC);
    ASSERT(board->epoll >= 0);
    board->spoken = trigger_readable(loop, board->epoll, serve, board);
    board->paced = trigger_timer(loop, serve, board);
    return board;
}

void switchboard_free(Switchboard *board)
{
    if (!board)
        return;
    trigger_free(board->spoken);
    trigger_free(board->paced);
    close(board->epoll);
    free(board);
}

static void flush(void *data)
{
    Stream *stream = data;
    ssize_t taken = stream->output ? send(stream->fd, stream->output + stream->sent, stream_backlog(stream), 0) : 0;
    if (taken < 0 && errno != EAGAIN && errno != EINTR) {
        stream->handler.broken(stream->handler.data);
        return;
    }
    stream->sent += (size_t)MAX(taken, 0);
    stream->flushing = stream_backlog(stream);
    if (stream->flushing) {
        trigger_await(stream->flush);
        return;
    }
    free(stream->output);
    stream->output = NULL;
    stream->sent = stream->size = stream->capacity = 0;
    if (stream->ending)
        shutdown(stream->fd, SHUT_WR);
}

static void flush_soon(Stream *stream)
{
    if (!stream->flushing)
        trigger_now(stream->flush);
    stream->flushing = true;
}

Stream *stream_new(Switchboard *board, int fd, StreamHandler handler)
{
    Stream *stream = NEW(Stream);
    *stream = (Stream){board, fd, handler, .flush = trigger_writable(board->loop, fd, flush, stream)};
    ASSERT(epoll_ctl(board->epoll, EPOLL_CTL_ADD, fd, &(struct epoll_event){EPOLLIN, {stream}}) == 0);
    return stream;
}

void stream_free(Stream *stream)
{
    Switchboard *board = stream->board;
    for (int i = 0; i < board->ready_count; i++)
        if (board->ready[i].data.ptr == stream)
            board->ready[i].data.ptr = NULL;
    epoll_ctl(board->epoll, EPOLL_CTL_DEL, stream->fd, NULL);
    trigger_free(stream->flush);
    free(stream->output);
    free(stream);
}

ptrdiff_t stream_read(Stream *stream, void *bytes, size_t size)
{
    ssize_t got = recv(stream->fd, bytes, size, 0);
    if (got < 0 && (errno == EAGAIN || errno == EINTR))
        return 0;
    return got > 0 ? got : -1;
}

static void make_room(Stream *stream, size_t more)
{
    size_t backlog = stream_backlog(stream);
    stream->capacity = MAX(2 * backlog + more, LEAST_OUTPUT_BYTES);
    char *grown = malloc(stream->capacity);
    ASSERT(grown);
    if (stream->output)
        memcpy(grown, stream->output + stream->sent, backlog);
    free(stream->output);
    stream->output = grown;
    stream->sent = 0;
    stream->size = backlog;
}

void stream_write(Stream *stream, const void *bytes, size_t size)
{
    if (!stream->output || stream->size + size > stream->capacity)
        make_room(stream, size);
    memcpy(stream->output + stream->size, bytes, size);
    stream->size += size;
    flush_soon(stream);
}

size_t stream_backlog(const Stream *stream)
{
    return stream->size - stream->sent;
}

void stream_end(Stream *stream)
{
    if (!stream->ending)
        flush_soon(stream);
    stream->ending = true;
}
