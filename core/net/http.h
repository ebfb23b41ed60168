/* An HTTP server. */
#pragma once

#include "base/status.h"
#include "net/address.h"
#include "net/loop.h"

enum { HTTP_MAX_HEADER_BYTES = 16 * 1024, HTTP_MAX_BODY_BYTES = 256 * 1024, HTTP_PATIENCE_SECONDS = 15 };

typedef struct HttpServer HttpServer;
/* Valid, even after its client has gone, until it is answered. Answer each exactly once, now or later. */
typedef struct evhttp_request HttpRequest;
typedef void (*HttpHandler)(HttpRequest *request, void *data);

/* `address` is HOST:PORT, or [HOST]:PORT for IPv6. Port 0 picks a free one. */
Status http_listen(Arena *arena, Loop *loop, const char *address, HttpHandler handler, void *data, HttpServer **out);
/* Every request must have been answered, and every WebSocket freed. */
void http_close(HttpServer *server);
int http_port(const HttpServer *server);

/* "GET" (for HEAD too), "POST" or "OTHER". */
const char *http_method(HttpRequest *request);
/* As sent: not decoded, and without the query. */
const char *http_path(HttpRequest *request);
/* Decodes each %XX in a part of a URL. */
const char *http_unescape(Arena *arena, const char *text);
/* Its first line. */
const char *http_header(HttpRequest *request, const char *name);
/* For a header that is a list: the items of all its lines, in order, without the spaces around them. */
Value http_header_items(Arena *arena, HttpRequest *request, const char *name, const char *separator);
const char *http_cookie(Arena *arena, HttpRequest *request, const char *name);
Value http_body(HttpRequest *request);
/* The other end of the socket, which may be a proxy. */
Address http_peer(HttpRequest *request);
/* Whether it came from this machine, was meant for it by name, and passed no proxy. */
bool http_is_local(Arena *arena, HttpRequest *request);

void http_set_header(HttpRequest *request, const char *name, const char *value);
/* Copies `body`, which is text or bytes. */
void http_respond(HttpRequest *request, int status, const char *content_type, Value body);
void http_respond_json(HttpRequest *request, int status, Value body);
/* Answers {"error": {code, message}}. */
void http_refuse(HttpRequest *request, int status, const char *code, const char *message);
