#include "net/websocket.h"

#include "base/clock.h"
#include "base/rate.h"
#include "net/handshake.h"

#include <event2/buffer.h>
#include <event2/bufferevent.h>
#include <event2/event.h>
#include <event2/http.h>
#include <fcntl.h>
#include <sys/queue.h>
#include <unistd.h>
#include <wslay/wslay.h>

enum { SLICE_MS = 5, LINGER_MS = 2000, MAX_PONG_BACKLOG = 16 << 20, DISCARDED_BYTES = 16 * 1024, MASK_BYTES = 4 };

enum { CACHE_LINE_BYTES = 64 };

typedef struct Message {
    STAILQ_ENTRY(Message) link;
    size_t size;
    char text[];
} Message;

/* wslay's state takes 10 KiB, and between two messages there is nothing in it. So a socket keeps one only while part of
 * a message has come, or it is closing, and otherwise all use the same, which then stays in the processor's cache. */
typedef struct Framer {
    wslay_event_context_ptr frames;
    WebSocket *socket;
    int64_t unframed_bytes; /* read, less the whole length of each frame that has begun */
    bool awaits_fragment;
} Framer;

struct Hub {
    Switchboard *board;
    Framer *spare;
    int decoy; /* see take_descriptor */
};

/* One peer's messages get a slice of each pass of the loop. wslay hands over all that it has read, so the rest wait
 * here, and nothing more is read until they are done. */
struct WebSocket {
    Stream *stream;
    Hub *hub;
    Framer *framer; /* or NULL */
    WebSocketHandler handler;
    bool may_read, has_had_one, owes_answer, pinged, closing, gone;
    STAILQ_HEAD(, Message) waiting;
    int64_t slice_ends_ms, heard_ms;
    Bucket frame_rate;
    struct evhttp_connection *handshake; /* until what came in behind it has been read */
    Trigger *deadline, *resume;          /* the first is for silence, and then for the close */
    int fd;
};

static size_t read_early_input(WebSocket *socket, uint8_t *bytes, size_t size)
{
    struct bufferevent *input = evhttp_connection_get_bufferevent(socket->handshake);
    size_t got = bufferevent_read(input, bytes, size);
    if (!evbuffer_get_length(bufferevent_get_input(input))) {
        evhttp_connection_free(socket->handshake);
        socket->handshake = NULL;
    }
    return got;
}

/* A read that does not fill the buffer has taken all there was, so asking again would be a wasted call. */
static ssize_t read_bytes(wslay_event_context_ptr frames, uint8_t *bytes, size_t size, int flags, void *data)
{
    Framer *framer = data;
    WebSocket *socket = framer->socket;
    ptrdiff_t got = 0;
    if (socket->may_read && !socket->closing && STAILQ_EMPTY(&socket->waiting))
        got = socket->handshake ? (ptrdiff_t)read_early_input(socket, bytes, size)
                                : stream_read(socket->stream, bytes, size);
    socket->gone |= got < 0;
    socket->may_read = got == (ptrdiff_t)size && monotonic_ms() < socket->slice_ends_ms;
    framer->unframed_bytes += MAX(got, 0);
    if (got > 0)
        return got;
    wslay_event_set_error(frames, WSLAY_ERR_WOULDBLOCK);
    return -1;
}

static ssize_t write_bytes(wslay_event_context_ptr frames, const uint8_t *bytes, size_t size, int flags, void *data)
{
    stream_write(((Framer *)data)->socket->stream, bytes, size, HASTE_PROMPT);
    return (ssize_t)size;
}

/* How many bytes follow a frame's first two to give its length. wslay takes only the shortest form. */
static size_t length_bytes_for(uint64_t size)
{
    return size < 126 ? 0 : size <= UINT16_MAX ? 2 : 8;
}

static void frame_started(wslay_event_context_ptr frames, const struct wslay_event_on_frame_recv_start_arg *frame,
                          void *data)
{
    Framer *framer = data;
    WebSocket *socket = framer->socket;
    framer->unframed_bytes -=
        (int64_t)(2 + length_bytes_for(frame->payload_length) + MASK_BYTES + frame->payload_length);
    if (!wslay_is_ctrl_frame(frame->opcode))
        framer->awaits_fragment = !frame->fin;
    /* Pings and empty fragments never become messages, so the limit on those does not see them. */
    if (!bucket_take(&socket->frame_rate, (Rate){WS_FRAMES_PER_SECOND, WS_FRAMES_PER_SECOND}, socket->heard_ms) ||
        (frame->opcode == WSLAY_PING && websocket_backlog(socket) > MAX_PONG_BACKLOG))
        websocket_close(socket, WS_POLICY, "too many frames");
}

static void hand_over(WebSocket *socket)
{
    for (Message *first; (first = STAILQ_FIRST(&socket->waiting)) && monotonic_ms() < socket->slice_ends_ms;
         free(first)) {
        STAILQ_REMOVE_HEAD(&socket->waiting, link);
        if (!socket->closing)
            socket->handler.message(socket->handler.data, first->text, first->size);
    }
}

static void message_arrived(wslay_event_context_ptr frames, const struct wslay_event_on_msg_recv_arg *message,
                            void *data)
{
    WebSocket *socket = ((Framer *)data)->socket;
    socket->owes_answer |= wslay_is_ctrl_frame(message->opcode);
    if (message->opcode == WSLAY_BINARY_FRAME)
        websocket_close(socket, WSLAY_CODE_UNSUPPORTED_DATA, "send JSON in text messages");
    if (message->opcode != WSLAY_TEXT_FRAME || socket->closing)
        return;
    /* The first message of a slice has no need to wait. */
    if (STAILQ_EMPTY(&socket->waiting) && !socket->has_had_one) {
        socket->has_had_one = true;
        socket->handler.message(socket->handler.data, (const char *)message->msg, message->msg_length);
        return;
    }
    Message *waiting = memory_new(sizeof(Message) + message->msg_length);
    waiting->size = message->msg_length;
    if (waiting->size)
        memcpy(waiting->text, message->msg, waiting->size);
    STAILQ_INSERT_TAIL(&socket->waiting, waiting, link);
    hand_over(socket);
}

static Framer *framer_new(void)
{
    Framer *framer = NEW(Framer);
    struct wslay_event_callbacks callbacks = {read_bytes, write_bytes, .on_frame_recv_start_callback = frame_started,
                                              .on_msg_recv_callback = message_arrived};
    ASSERT(wslay_event_context_server_init(&framer->frames, &callbacks, framer) == 0);
    wslay_event_config_set_max_recv_msg_length(framer->frames, WS_MAX_MESSAGE_BYTES);
    return framer;
}

static void framer_free(Framer *framer)
{
    if (framer)
        wslay_event_context_free(framer->frames);
    free(framer);
}

/* Borrows them, unless it has them already. */
static wslay_event_context_ptr frames_of(WebSocket *socket)
{
    if (!socket->framer) {
        socket->framer = socket->hub->spare ? socket->hub->spare : framer_new();
        socket->framer->socket = socket;
        socket->hub->spare = NULL;
    }
    return socket->framer->frames;
}

/* After a flush, so that nothing is waiting in them to be sent. */
static void return_frames_if_empty(WebSocket *socket)
{
    Framer *framer = socket->framer;
    if (socket->closing || framer->unframed_bytes || framer->awaits_fragment)
        return;
    framer_free(socket->hub->spare);
    socket->hub->spare = framer;
    socket->framer = NULL;
}

static void flush(WebSocket *socket)
{
    socket->owes_answer = false;
    bool broken = wslay_event_send(frames_of(socket)) != 0;
    if (!socket->closing && (broken || wslay_event_get_close_sent(frames_of(socket)))) {
        socket->closing = true;
        stream_end(socket->stream);
        trigger_set(socket->deadline, LINGER_MS);
    }
}

static void readable(void *data)
{
    WebSocket *socket = data;
    /* It arrives while the kernel reads. */
    __builtin_prefetch(socket->handler.data);
    __builtin_prefetch((char *)socket->handler.data + CACHE_LINE_BYTES);
    socket->pinged = false;
    socket->may_read = true;
    socket->has_had_one = !STAILQ_EMPTY(&socket->waiting);
    socket->heard_ms = monotonic_ms();
    socket->slice_ends_ms = socket->heard_ms + SLICE_MS;
    hand_over(socket);
    /* Closing a socket with unread input resets it, and the peer might never see why it was closed. */
    if (socket->closing)
        socket->gone = stream_read(socket->stream, (char[DISCARDED_BYTES]){0}, DISCARDED_BYTES) < 0;
    else if (wslay_event_recv(frames_of(socket)) != 0)
        websocket_close(socket, WSLAY_CODE_PROTOCOL_ERROR, "bad frame");
    if (socket->owes_answer || !wslay_event_get_read_enabled(frames_of(socket)))
        flush(socket);
    return_frames_if_empty(socket);
    if (socket->gone)
        websocket_free(socket);
    else if (!socket->closing && (socket->handshake || !STAILQ_EMPTY(&socket->waiting)))
        trigger_set(socket->resume, 0);
}

/* With messages waiting, `resume` gives it its one slice in each pass. */
static void spoke(void *data)
{
    const WebSocket *socket = data;
    if (socket->closing || STAILQ_EMPTY(&socket->waiting))
        readable(data);
}

static void deadline_passed(void *data)
{
    WebSocket *socket = data;
    int64_t left_ms = socket->heard_ms + WS_SILENT_SECONDS * SECOND_MS - monotonic_ms();
    if (socket->closing || socket->pinged) {
        websocket_free(socket);
        return;
    }
    trigger_set(socket->deadline, left_ms > 0 ? left_ms : WS_SILENT_SECONDS * SECOND_MS);
    if (left_ms > 0)
        return;
    socket->pinged = true;
    wslay_event_queue_msg(frames_of(socket), &(struct wslay_event_msg){WSLAY_PING});
    flush(socket);
    return_frames_if_empty(socket);
}

static void broken(void *socket)
{
    websocket_free(socket);
}

Hub *hub_new(Switchboard *board)
{
    Hub *hub = NEW(Hub);
    hub->board = board;
    hub->decoy = open("/dev/null", O_RDONLY | O_CLOEXEC);
    ASSERT(hub->decoy >= 0);
    return hub;
}

void hub_free(Hub *hub)
{
    if (!hub)
        return;
    close(hub->decoy);
    framer_free(hub->spare);
    free(hub);
}

/* libevent 2.1 has no upgrade, so the socket is taken from under it and the request is never answered. Its connection
 * is several times the size of all else that a player needs, and shuts its descriptor down as it is freed. So it is
 * left holding a decoy. */
static int take_descriptor(const Hub *hub, struct bufferevent *handshake)
{
    int fd = fcntl(bufferevent_getfd(handshake), F_DUPFD_CLOEXEC, 0);
    if (fd < 0)
        return fd;
    bufferevent_setcb(handshake, NULL, NULL, NULL, NULL);
    bufferevent_disable(handshake, EV_READ | EV_WRITE);
    ASSERT(dup3(hub->decoy, bufferevent_getfd(handshake), O_CLOEXEC) >= 0);
    return fd;
}

WebSocket *websocket_accept(Hub *hub, HttpRequest *request)
{
    struct evhttp_connection *handshake = evhttp_request_get_connection(request);
    int fd = take_descriptor(hub, evhttp_connection_get_bufferevent(handshake));
    if (fd < 0) {
        http_refuse(request, 503, "busy", "The server is full.");
        return NULL;
    }
    WebSocket *socket = NEW(WebSocket);
    *socket = (WebSocket){.hub = hub, .handshake = handshake, .fd = fd};
    socket->stream = stream_new(hub->board, fd, (StreamHandler){spoke, broken, socket});
    socket->deadline = trigger_timer(evhttp_connection_get_base(handshake), deadline_passed, socket);
    socket->resume = trigger_timer(evhttp_connection_get_base(handshake), readable, socket);
    STAILQ_INIT(&socket->waiting);

    handshake_answer(request, socket->stream);
    socket->heard_ms = monotonic_ms();
    trigger_set(socket->deadline, WS_SILENT_SECONDS * SECOND_MS);
    trigger_set(socket->resume, 0);
    return socket;
}

void websocket_set_handler(WebSocket *socket, WebSocketHandler handler)
{
    socket->handler = handler;
}

/* wslay would copy and queue it, and its queue is always empty by now. A server's frame is only a head and the text. */
void websocket_send(WebSocket *socket, const char *text, size_t size, Haste haste)
{
    if (socket->closing)
        return;
    size_t length_bytes = length_bytes_for(size);
    uint8_t head[10] = {0x80 | WSLAY_TEXT_FRAME, (uint8_t)(!length_bytes ? size : length_bytes == 2 ? 126 : 127)};
    for (size_t i = 0; i < length_bytes; i++)
        head[1 + length_bytes - i] = (uint8_t)(size >> 8 * i);
    stream_write(socket->stream, head, 2 + length_bytes, haste);
    stream_write(socket->stream, text, size, haste);
}

size_t websocket_backlog(const WebSocket *socket)
{
    return stream_backlog(socket->stream);
}

void websocket_close(WebSocket *socket, int code, const char *reason)
{
    if (socket->closing)
        return;
    wslay_event_queue_close(frames_of(socket), (uint16_t)code, (const uint8_t *)reason, strlen(reason));
    flush(socket);
}

void websocket_free(WebSocket *socket)
{
    socket->handler.closed(socket->handler.data);
    stream_free(socket->stream);
    close(socket->fd);
    if (socket->handshake)
        evhttp_connection_free(socket->handshake);
    framer_free(socket->framer);
    trigger_free(socket->deadline);
    trigger_free(socket->resume);
    for (Message *first; (first = STAILQ_FIRST(&socket->waiting)); free(first))
        STAILQ_REMOVE_HEAD(&socket->waiting, link);
    free(socket);
}
