#include "net/stream.h"

#include "base/clock.h"

#include <errno.h>
#include <poll.h>
#include <sys/epoll.h>
#include <sys/queue.h>
#include <sys/socket.h>
#include <unistd.h>

enum { MAX_READY = 256, ENOUGH_READY = 160, CROWD_WINDOW_MS = 100, SLICE_MS = 5 };
enum { LEAST_OUTPUT_BYTES = 512, LONG_WRITE_BYTES = 16 << 10 };

/* How often a slice looks for input. */
static const double LISTEN_EVERY_MS = 0.04;

typedef TAILQ_HEAD(StreamQueue, Stream) StreamQueue;

struct Switchboard {
    Loop *loop;
    int epoll;
    Trigger *spoken, *paced; /* one of them is set */
    Trigger *flush, *lingered;
    StreamQueue lingering;
    StreamQueue answers,
        others;     /* the streams that have output: those that have spoken since their last, and the rest */
    int64_t window; /* numbers the stretch of time in which `speakers` are counted */
    int speakers, messages;
    int pace_ms;
    bool was_crowded; /* in the window before */
    bool flushes_in_this_pass;
    Slice flushing;
    double sliced_ms; /* that all slices have ever taken */
    int ready_count;
    struct epoll_event ready[MAX_READY];
};

struct Stream {
    Switchboard *board;
    StreamHandler handler;
    char *output; /* NULL while there is no backlog */
    size_t sent, size, capacity;
    StreamQueue *queue; /* that it is in, if any */
    TAILQ_ENTRY(Stream) link;
    Trigger *writable; /* only while the kernel takes no more */
    int64_t window;    /* in which it last spoke */
    int64_t lingers_until_ms;
    int fd;
    bool has_spoken, is_drained, ending;
};

/* The kernel tells of input only as it comes, which spares it asking each stream again. */
static void watch(Stream *stream, int operation)
{
    struct epoll_event event = {EPOLLIN | EPOLLRDHUP | EPOLLET, {stream}};
    ASSERT(epoll_ctl(stream->board->epoll, operation, stream->fd, &event) == 0);
}

/* Asking for all of them first lets the waits for memory overlap. */
static void count_speakers(Switchboard *board)
{
    for (int i = 0; i < board->ready_count; i++)
        __builtin_prefetch(board->ready[i].data.ptr);
    for (int i = 0; i < board->ready_count; i++) {
        Stream *stream = board->ready[i].data.ptr;
        __builtin_prefetch(stream->handler.data);
        board->speakers += stream->window != board->window;
        stream->window = board->window;
    }
}

static void serve_one(const struct epoll_event *event)
{
    Stream *stream = event->data.ptr;
    if (!stream)
        return;
    stream->has_spoken = true;
    stream->is_drained = false;
    stream->handler.readable(stream->handler.data);
    /* It is told of again if it has left input, or the peer's going, unread. */
    if (event->data.ptr && (!stream->is_drained || event->events != EPOLLIN))
        watch(stream, EPOLL_CTL_MOD);
}

static void flush_answers(Switchboard *board);

static void serve(void *data)
{
    Switchboard *board = data;
    double began_ms = monotonic_fine_ms();
    int64_t window = (int64_t)began_ms / CROWD_WINDOW_MS;
    if (window != board->window) {
        board->was_crowded = window == board->window + 1 && board->speakers >= SWITCHBOARD_CROWD;
        board->pace_ms = MIN(ENOUGH_READY * CROWD_WINDOW_MS / MAX(board->messages, 1), SWITCHBOARD_PACE_MS);
        board->window = window;
        board->speakers = board->messages = 0;
    }
    board->ready_count = epoll_wait(board->epoll, board->ready, MAX_READY, 0);
    board->messages += MAX(board->ready_count, 0);
    count_speakers(board);
    for (int i = 0; i < board->ready_count; i++)
        serve_one(&board->ready[i]);
    int64_t serving_ms = (int64_t)(monotonic_fine_ms() - began_ms);
    /* The kernel walks every stream each time that the board is watched again, so that is done only as a crowd goes. */
    if (board->was_crowded) {
        trigger_cancel(board->spoken);
        trigger_set(board->paced, board->ready_count < MAX_READY ? board->pace_ms - serving_ms : 0);
    } else {
        trigger_await(board->spoken);
    }
    board->ready_count = 0;
    flush_answers(board);
}

void slice_begin(Slice *slice, Switchboard *board)
{
    double now_ms = monotonic_fine_ms();
    double owed_ms = slice->cut_at_ms > 0 ? now_ms - board->sliced_ms - slice->cut_at_ms : 0;
    *slice = (Slice){.board = board,
                     .asked_ms = now_ms,
                     .listen_at_ms = now_ms + MAX(owed_ms, LISTEN_EVERY_MS),
                     .ends_ms = now_ms + SLICE_MS};
}

/* A crowd is served at its own pace, and not as it speaks. */
static bool is_wanted(const Switchboard *board)
{
    return !board->was_crowded &&
           (!TAILQ_EMPTY(&board->answers) || poll(&(struct pollfd){board->epoll, POLLIN}, 1, 0) == 1);
}

bool slice_has_time(Slice *slice)
{
    Switchboard *board = slice->board;
    double now_ms = monotonic_fine_ms();
    board->sliced_ms += now_ms - slice->asked_ms;
    slice->asked_ms = now_ms;
    bool listens = now_ms >= slice->listen_at_ms;
    if (listens)
        slice->listen_at_ms = now_ms + LISTEN_EVERY_MS;
    if (now_ms < slice->ends_ms && !(listens && is_wanted(board)))
        return true;
    slice->cut_at_ms = now_ms - board->sliced_ms;
    return false;
}

static void dequeue(Stream *stream)
{
    if (stream->queue)
        TAILQ_REMOVE(stream->queue, stream, link);
    stream->queue = NULL;
}

/* As much as the kernel takes. False if the socket has failed, as it then will again. */
static bool send_backlog(Stream *stream)
{
    ssize_t taken = stream->output ? send(stream->fd, stream->output + stream->sent, stream_backlog(stream), 0) : 0;
    if (taken < 0)
        return errno == EAGAIN || errno == EINTR;
    stream->sent += (size_t)taken;
    if (stream_backlog(stream))
        return true;
    free(stream->output);
    stream->output = NULL;
    stream->sent = stream->size = stream->capacity = 0;
    return true;
}

static void flush(void *data)
{
    Stream *stream = data;
    dequeue(stream);
    stream->has_spoken = false;
    if (!send_backlog(stream)) {
        stream->handler.broken(stream->handler.data);
        return;
    }
    if (stream_backlog(stream)) {
        if (!stream->writable)
            stream->writable = trigger_writable(stream->board->loop, stream->fd, flush, stream);
        trigger_await(stream->writable);
        return;
    }
    trigger_free(stream->writable);
    stream->writable = NULL;
    if (stream->ending)
        shutdown(stream->fd, SHUT_WR);
}

static void flush_answers(Switchboard *board)
{
    for (Stream *stream; (stream = TAILQ_FIRST(&board->answers));)
        flush(stream);
}

static void flush_queues(void *data)
{
    Switchboard *board = data;
    flush_answers(board);
    slice_begin(&board->flushing, board);
    while (!TAILQ_EMPTY(&board->others) && slice_has_time(&board->flushing))
        flush(TAILQ_FIRST(&board->others));
    board->flushes_in_this_pass = false;
    if (!TAILQ_EMPTY(&board->answers) || !TAILQ_EMPTY(&board->others))
        trigger_set(board->flush, 0);
}

void switchboard_flush(Switchboard *board)
{
    for (Stream *stream; (stream = TAILQ_FIRST(&board->answers)) || (stream = TAILQ_FIRST(&board->others));)
        flush(stream);
}

static void flush_soon(Stream *stream)
{
    Switchboard *board = stream->board;
    StreamQueue *queue = stream->has_spoken ? &board->answers : &board->others;
    if (stream->writable || stream->queue == queue)
        return;
    dequeue(stream);
    TAILQ_INSERT_TAIL(queue, stream, link);
    stream->queue = queue;
    if (!board->flushes_in_this_pass)
        trigger_now(board->flush);
    board->flushes_in_this_pass = true;
}

static void flush_later(Stream *stream)
{
    Switchboard *board = stream->board;
    if (stream->writable || stream->queue)
        return;
    stream->lingers_until_ms = monotonic_ms() + STREAM_LINGER_MS;
    if (TAILQ_EMPTY(&board->lingering))
        trigger_soon(board->lingered, STREAM_LINGER_MS);
    TAILQ_INSERT_TAIL(&board->lingering, stream, link);
    stream->queue = &board->lingering;
}

static void end_lingering(void *data)
{
    Switchboard *board = data;
    int64_t now_ms = monotonic_ms();
    Stream *stream;
    while ((stream = TAILQ_FIRST(&board->lingering)) && stream->lingers_until_ms <= now_ms)
        flush_soon(stream);
    if (stream)
        trigger_set(board->lingered, stream->lingers_until_ms - now_ms);
}

Switchboard *switchboard_new(Loop *loop)
{
    Switchboard *board = NEW(Switchboard);
    board->loop = loop;
    board->epoll = epoll_create1(EPOLL_CLOEXEC);
    ASSERT(board->epoll >= 0);
    board->spoken = trigger_readable(loop, board->epoll, serve, board);
    board->paced = trigger_timer(loop, serve, board);
    board->flush = trigger_timer(loop, flush_queues, board);
    board->lingered = trigger_timer(loop, end_lingering, board);
    TAILQ_INIT(&board->lingering);
    TAILQ_INIT(&board->answers);
    TAILQ_INIT(&board->others);
    return board;
}

void switchboard_free(Switchboard *board)
{
    trigger_free(board->spoken);
    trigger_free(board->paced);
    trigger_free(board->flush);
    trigger_free(board->lingered);
    close(board->epoll);
    free(board);
}

Stream *stream_new(Switchboard *board, int fd, StreamHandler handler)
{
    Stream *stream = NEW(Stream);
    *stream = (Stream){.board = board, .handler = handler, .fd = fd};
    watch(stream, EPOLL_CTL_ADD);
    return stream;
}

void stream_free(Stream *stream)
{
    Switchboard *board = stream->board;
    for (int i = 0; i < board->ready_count; i++)
        if (board->ready[i].data.ptr == stream)
            board->ready[i].data.ptr = NULL;
    epoll_ctl(board->epoll, EPOLL_CTL_DEL, stream->fd, NULL);
    dequeue(stream);
    trigger_free(stream->writable);
    free(stream->output);
    free(stream);
}

ptrdiff_t stream_read(Stream *stream, void *bytes, size_t size)
{
    ssize_t got = recv(stream->fd, bytes, size, 0);
    stream->is_drained = got < 0 ? errno == EAGAIN : (size_t)got < size;
    if (got < 0 && (errno == EAGAIN || errno == EINTR))
        return 0;
    return got > 0 ? got : -1;
}

static void make_room(Stream *stream, size_t more)
{
    size_t backlog = stream_backlog(stream);
    stream->capacity = MAX(2 * backlog + more, LEAST_OUTPUT_BYTES);
    char *grown = memory_take(stream->capacity);
    if (stream->output)
        memcpy(grown, stream->output + stream->sent, backlog);
    free(stream->output);
    stream->output = grown;
    stream->sent = 0;
    stream->size = backlog;
}

void stream_write(Stream *stream, const void *bytes, size_t size, Haste haste)
{
    if (!stream->output || stream->size + size > stream->capacity)
        make_room(stream, size);
    memcpy(stream->output + stream->size, bytes, size);
    stream->size += size;
    /* Kept until the end of the pass, a crowd's maps would each take fresh pages, which cost more than a send. */
    if (size >= LONG_WRITE_BYTES && !stream->writable)
        send_backlog(stream);
    (haste == HASTE_LINGERS ? flush_later : flush_soon)(stream);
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
