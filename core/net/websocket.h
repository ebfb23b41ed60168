/* The server's end of a WebSocket, for text messages. */
#pragma once

#include "net/http.h"
#include "net/stream.h"

enum {
    WS_MAX_MESSAGE_BYTES = 16 * 1024,
    WS_SILENT_SECONDS = 30, /* before a ping, and as long again for any answer */
    WS_FRAMES_PER_SECOND = 50000,

    WS_GOING_AWAY = 1001,
    WS_POLICY = 1008,
    WS_SERVER_FAULT = 1011,
};

/* What the WebSockets of one loop share. */
typedef struct Hub Hub;
typedef struct WebSocket WebSocket;

typedef struct WebSocketHandler {
    void (*message)(void *data, const char *text, size_t size);
    /* The last call, and only ever from the loop itself: never from inside a function below. */
    void (*closed)(void *data);
    void *data;
} WebSocketHandler;

Hub *hub_new(Switchboard *board);
/* After its sockets. */
void hub_free(Hub *hub);

/* Upgrades a request that has passed handshake_check, or refuses it and gives NULL. */
WebSocket *websocket_accept(Hub *hub, HttpRequest *request);
/* Before the loop goes on. */
void websocket_set_handler(WebSocket *socket, WebSocketHandler handler);
void websocket_send(WebSocket *socket, const char *text, size_t size, Haste haste);
/* Sent, but not yet taken by the peer. */
size_t websocket_backlog(const WebSocket *socket);
/* Sends what is queued and then a close frame, within two seconds. Nothing more is sent or received. */
void websocket_close(WebSocket *socket, int code, const char *reason);
/* Ends it at once, calling `closed`. Not for use inside its own handler. */
void websocket_free(WebSocket *socket);
