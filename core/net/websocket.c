#include "net/websocket.h"

#include "base/clock.h"
#include "base/rate.h"

#include <event2/buffer.h>
#include <event2/bufferevent.h>
#include <event2/event.h>
#include <event2/http.h>
#include <event2/http_struct.h>
#include <openssl/sha.h>
#include <sodium.h>
#include <strings.h>
#include <sys/queue.h>
#include <wslay/wslay.h>

enum { SLICE_MS = 5, LINGER_MS = 2000, MAX_PONG_BACKLOG = 16 << 20, DISCARDED_BYTES = 16 * 1024 };

typedef struct Message {
    STAILQ_ENTRY(Message) link;
    size_t size;
    char text[];
} Message;

/* One peer's messages get a slice of each pass of the loop. wslay hands over all that it has read, so the rest wait
 * here, and nothing more is read until they are done. */
struct WebSocket {
    struct evhttp_connection *connection; /* owns the socket, and what came in behind the handshake */
    Stream *stream;
    wslay_event_context_ptr frames;
    WebSocketHandler handler;
    Trigger *deadline, *resume; /* the first is for silence, and then for the close */
    STAILQ_HEAD(, Message) waiting;
    int64_t slice_ends_ms, heard_ms;
    Bucket frame_rate;
    bool may_read, has_early_input, owes_answer, pinged, closing, gone;
};

static size_t read_early_input(WebSocket *socket, uint8_t *bytes, size_t size)
{
    struct bufferevent *handshake = evhttp_connection_get_bufferevent(socket->connection);
    size_t got = bufferevent_read(handshake, bytes, size);
    socket->has_early_input = evbuffer_get_length(bufferevent_get_input(handshake));
    return got;
}

/* A read that does not fill the buffer has taken all there was, so asking again would be a wasted call. */
static ssize_t read_bytes(wslay_event_context_ptr frames, uint8_t *bytes, size_t size, int flags, void *data)
{
    WebSocket *socket = data;
    ptrdiff_t got = 0;
    if (socket->may_read && !socket->closing && STAILQ_EMPTY(&socket->waiting))
        got = socket->has_early_input ? (ptrdiff_t)read_early_input(socket, bytes, size)
                                      : stream_read(socket->stream, bytes, size);
    socket->gone |= got < 0;
    socket->may_read = got == (ptrdiff_t)size && monotonic_ms() < socket->slice_ends_ms;
    if (got > 0)
        return got;
    wslay_event_set_error(frames, WSLAY_ERR_WOULDBLOCK);
    return -1;
}

static ssize_t write_bytes(wslay_event_context_ptr frames, const uint8_t *bytes, size_t size, int flags, void *data)
{
    stream_write(((WebSocket *)data)->stream, bytes, size);
    return (ssize_t)size;
}

/* Pings and empty fragments never become messages, so the limit on those does not see them. */
static void frame_started(wslay_event_context_ptr frames, const struct wslay_event_on_frame_recv_start_arg *frame,
                          void *data)
{
    WebSocket *socket = data;
    if (!bucket_take(&socket->frame_rate, (Rate){WS_FRAMES_PER_SECOND, WS_FRAMES_PER_SECOND}, monotonic_ms()) ||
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
    WebSocket *socket = data;
    socket->owes_answer |= wslay_is_ctrl_frame(message->opcode);
    if (message->opcode == WSLAY_BINARY_FRAME)
        websocket_close(socket, WSLAY_CODE_UNSUPPORTED_DATA, "send JSON in text messages");
    if (message->opcode != WSLAY_TEXT_FRAME || socket->closing)
        return;
    Message *waiting = memory_new(sizeof(Message) + message->msg_length);
    waiting->size = message->msg_length;
    if (waiting->size)
        memcpy(waiting->text, message->msg, waiting->size);
    STAILQ_INSERT_TAIL(&socket->waiting, waiting, link);
    hand_over(socket);
}

static void flush(WebSocket *socket)
{
    socket->owes_answer = false;
    bool broken = wslay_event_send(socket->frames) != 0;
    if (!socket->closing && (broken || wslay_event_get_close_sent(socket->frames))) {
        socket->closing = true;
        stream_end(socket->stream);
        trigger_set(socket->deadline, LINGER_MS);
    }
}

static void readable(void *data)
{
    WebSocket *socket = data;
    socket->pinged = false;
    socket->may_read = true;
    socket->heard_ms = monotonic_ms();
    socket->slice_ends_ms = socket->heard_ms + SLICE_MS;
    hand_over(socket);
    /* Closing a socket with unread input resets it, and the peer might never see why it was closed. */
    if (socket->closing)
        socket->gone = stream_read(socket->stream, (char[DISCARDED_BYTES]){0}, DISCARDED_BYTES) < 0;
    else if (wslay_event_recv(socket->frames) != 0)
        websocket_close(socket, WSLAY_CODE_PROTOCOL_ERROR, "bad frame");
    if (socket->owes_answer || !wslay_event_get_read_enabled(socket->frames))
        flush(socket);
    if (socket->gone)
        websocket_free(socket);
    else if (!socket->closing && (socket->has_early_input || !STAILQ_EMPTY(&socket->waiting)))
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
    wslay_event_queue_msg(socket->frames, &(struct wslay_event_msg){WSLAY_PING});
    flush(socket);
}

static void broken(void *socket)
{
    websocket_free(socket);
}

static bool lists_token(const char *header, const char *token)
{
    for (const char *at = header; at && *at; at += strcspn(at, ",")) {
        at += strspn(at, ", \t");
        if (strcspn(at, ", \t") == strlen(token) && strncasecmp(at, token, strlen(token)) == 0)
            return true;
    }
    return false;
}

static bool is_upgrade(HttpRequest *request)
{
    const char *key = http_header(request, "Sec-WebSocket-Key");
    unsigned char nonce[16];
    size_t size = 0;
    return evhttp_request_get_command(request) == EVHTTP_REQ_GET && request->major == 1 && request->minor >= 1 &&
           http_header(request, "Host") && lists_token(http_header(request, "Upgrade"), "websocket") &&
           lists_token(http_header(request, "Connection"), "upgrade") && key &&
           sodium_base642bin(nonce, sizeof nonce, key, strlen(key), NULL, &size, NULL,
                             sodium_base64_VARIANT_ORIGINAL) == 0 &&
           size == sizeof nonce;
}

static void write_upgrade(Stream *stream, const char *key)
{
    SCRATCH(arena);
    const char *salted = arena_format(&arena, "%s258EAFA5-E914-47DA-95CA-C5AB0DC85B11", key);
    unsigned char digest[SHA_DIGEST_LENGTH];
    char accept[sodium_base64_ENCODED_LEN(SHA_DIGEST_LENGTH, sodium_base64_VARIANT_ORIGINAL)];
    SHA1((const unsigned char *)salted, strlen(salted), digest);
    sodium_bin2base64(accept, sizeof accept, digest, sizeof digest, sodium_base64_VARIANT_ORIGINAL);
    const char *head = arena_format(&arena,
                                    "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
                                    "Sec-WebSocket-Accept: %s\r\n\r\n",
                                    accept);
    stream_write(stream, head, strlen(head));
}

WebSocket *websocket_accept(Switchboard *board, HttpRequest *request, WebSocketHandler handler)
{
    if (!is_upgrade(request)) {
        http_refuse(request, 400, "bad_handshake", "This address takes only WebSocket connections.");
        return NULL;
    }
    if (!lists_token(http_header(request, "Sec-WebSocket-Version"), "13")) {
        http_set_header(request, "Sec-WebSocket-Version", "13");
        http_refuse(request, 426, "bad_handshake", "Use WebSocket version 13.");
        return NULL;
    }
    WebSocket *socket = NEW(WebSocket);
    socket->handler = handler;
    socket->connection = evhttp_request_get_connection(request);
    /* libevent 2.1 has no upgrade, so the socket is taken from under it and the request is never answered. */
    struct bufferevent *handshake = evhttp_connection_get_bufferevent(socket->connection);
    bufferevent_setcb(handshake, NULL, NULL, NULL, NULL);
    bufferevent_disable(handshake, EV_READ | EV_WRITE);
    socket->stream = stream_new(board, bufferevent_getfd(handshake), (StreamHandler){spoke, broken, socket});
    socket->deadline = trigger_timer(bufferevent_get_base(handshake), deadline_passed, socket);
    socket->resume = trigger_timer(bufferevent_get_base(handshake), readable, socket);
    STAILQ_INIT(&socket->waiting);
    struct wslay_event_callbacks callbacks = {read_bytes, write_bytes, .on_frame_recv_start_callback = frame_started,
                                              .on_msg_recv_callback = message_arrived};
    ASSERT(wslay_event_context_server_init(&socket->frames, &callbacks, socket) == 0);
    wslay_event_config_set_max_recv_msg_length(socket->frames, WS_MAX_MESSAGE_BYTES);

    write_upgrade(socket->stream, http_header(request, "Sec-WebSocket-Key"));
    socket->heard_ms = monotonic_ms();
    trigger_set(socket->deadline, WS_SILENT_SECONDS * SECOND_MS);
    socket->has_early_input = evbuffer_get_length(bufferevent_get_input(handshake));
    if (socket->has_early_input)
        trigger_set(socket->resume, 0);
    return socket;
}

/* wslay would copy and queue it, and its queue is always empty by now. A server's frame is only a head and the text. */
void websocket_send(WebSocket *socket, const char *text, size_t size)
{
    if (socket->closing)
        return;
    size_t length_bytes = size < 126 ? 0 : size <= UINT16_MAX ? 2 : 8;
    uint8_t head[10] = {0x80 | WSLAY_TEXT_FRAME, (uint8_t)(!length_bytes ? size : length_bytes == 2 ? 126 : 127)};
    for (size_t i = 0; i < length_bytes; i++)
        head[1 + length_bytes - i] = (uint8_t)(size >> 8 * i);
    stream_write(socket->stream, head, 2 + length_bytes);
    stream_write(socket->stream, text, size);
}

size_t websocket_backlog(const WebSocket *socket)
{
    return stream_backlog(socket->stream);
}

void websocket_close(WebSocket *socket, int code, const char *reason)
{
    if (socket->closing)
        return;
    wslay_event_queue_close(socket->frames, (uint16_t)code, (const uint8_t *)reason, strlen(reason));
    flush(socket);
}

void websocket_free(WebSocket *socket)
{
    socket->handler.closed(socket->handler.data);
    stream_free(socket->stream);
    evhttp_connection_free(socket->connection);
    wslay_event_context_free(socket->frames);
    trigger_free(socket->deadline);
    trigger_free(socket->resume);
    for (Message *first; (first = STAILQ_FIRST(&socket->waiting)); free(first))
        STAILQ_REMOVE_HEAD(&socket->waiting, link);
    free(socket);
}
