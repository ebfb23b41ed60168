#include "net/http.h"

#include "base/json.h"
#include "base/log.h"
#include "base/text.h"
#include "net/stragglers.h"

#include <errno.h>
#include <event2/buffer.h>
#include <event2/event.h>
#include <event2/http.h>
#include <event2/keyvalq_struct.h>
#include <event2/listener.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <strings.h>

/* Thumbnails, and what a glTF file has inside it, are read from data: and blob: URLs. */
static const char *const SAFEGUARDS[][2] = {
    {"Content-Security-Policy", "default-src 'self'; img-src 'self' data: blob:; connect-src 'self' data: blob:; "
                                "object-src 'none'; base-uri 'none'; "
                                "form-action 'self'; frame-ancestors 'none'"},
    {"Cross-Origin-Opener-Policy", "same-origin"},
    {"Cross-Origin-Resource-Policy", "same-origin"},
    {"Permissions-Policy", "camera=(), geolocation=(), microphone=(), payment=()"},
    {"Referrer-Policy", "same-origin"},
    {"X-Content-Type-Options", "nosniff"},
};

struct HttpServer {
    struct evhttp *http;
    int port;
    Stragglers *stragglers;
};

static void resume_accepting(evutil_socket_t fd, short what, void *listener)
{
    evconnlistener_enable(listener);
}

/* Out of file descriptors, the listening socket stays readable, and would spin the loop. */
static void accept_failed(struct evconnlistener *listener, void *data)
{
    log_warn("cannot accept connections for now: %s", strerror(errno));
    evconnlistener_disable(listener);
    event_base_once(evconnlistener_get_base(listener), -1, EV_TIMEOUT, resume_accepting, listener,
                    &(struct timeval){1, 0});
}

static Status bind_listener(Arena *arena, Loop *loop, const char *address, struct evconnlistener **listener)
{
    const char *colon = strrchr(address, ':');
    char *end = NULL;
    long port = colon ? strtol(colon + 1, &end, 10) : -1;
    if (port < 0 || port > UINT16_MAX || end == colon + 1 || *end || colon == address)
        return refusal(arena, "usage", "cannot listen on \"%s\": write HOST:PORT, as in 127.0.0.1:7777", address);
    size_t brackets = address[0] == '[' && colon[-1] == ']';
    const char *host = arena_copy(arena, address + brackets, (size_t)(colon - address) - 2 * brackets);

    struct addrinfo *found;
    int result = getaddrinfo(host, colon + 1, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &found);
    if (result)
        return fail(arena, "io", "cannot listen on %s: %s", address, gai_strerror(result));
    *listener =
        evconnlistener_new_bind(loop, NULL, NULL, LEV_OPT_CLOSE_ON_FREE | LEV_OPT_CLOSE_ON_EXEC | LEV_OPT_REUSEABLE,
                                SOMAXCONN, found->ai_addr, (int)found->ai_addrlen);
    Status status = *listener ? OK
                              : fail(arena, "io", "cannot listen on %s: %s; choose another address with --listen",
                                     address, strerror(errno));
    freeaddrinfo(found);
    return status;
}

Status http_listen(Arena *arena, Loop *loop, const char *address, HttpHandler handler, void *data, HttpServer **out)
{
    struct evconnlistener *listener = NULL;
    TRY(bind_listener(arena, loop, address, &listener));
    int fd = evconnlistener_get_fd(listener);
    setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int)); /* accepted sockets inherit it */
    struct sockaddr_in6 bound = {0};                                  /* the port is in one place for both families */
    getsockname(fd, (struct sockaddr *)&bound, &(socklen_t){sizeof bound});

    struct evhttp *http = evhttp_new(loop);
    ASSERT(http && evhttp_bind_listener(http, listener));
    evconnlistener_set_error_cb(listener, accept_failed);
    evhttp_set_max_headers_size(http, HTTP_MAX_HEADER_BYTES);
    evhttp_set_max_body_size(http, HTTP_MAX_BODY_BYTES);
    evhttp_set_timeout(http, HTTP_PATIENCE_SECONDS);
    evhttp_set_gencb(http, handler, data);
    *out = NEW(HttpServer);
    **out = (HttpServer){http, ntohs(bound.sin6_port), stragglers_new(loop, HTTP_PATIENCE_SECONDS * 1000L)};
    evhttp_set_bevcb(http, stragglers_watch, (*out)->stragglers);
    return OK;
}

void http_close(HttpServer *server)
{
    if (!server)
        return;
    evhttp_free(server->http);
    stragglers_free(server->stragglers);
    free(server);
}

int http_port(const HttpServer *server)
{
    return server->port;
}

const char *http_method(HttpRequest *request)
{
    enum evhttp_cmd_type method = evhttp_request_get_command(request);
    if (method == EVHTTP_REQ_GET || method == EVHTTP_REQ_HEAD)
        return "GET";
    return method == EVHTTP_REQ_POST ? "POST" : "OTHER";
}

const char *http_path(HttpRequest *request)
{
    const char *path = evhttp_uri_get_path(evhttp_request_get_evhttp_uri(request));
    return path && *path ? path : "/";
}

const char *http_unescape(Arena *arena, const char *text)
{
    char *plain = evhttp_uridecode(text, false, NULL);
    ASSERT(plain);
    const char *copy = text_repair(arena_text(arena, plain));
    free(plain);
    return copy;
}

const char *http_header(HttpRequest *request, const char *name)
{
    return evhttp_find_header(evhttp_request_get_input_headers(request), name);
}

static void add_items(Arena *arena, const char *line, const char *separator, Value *items)
{
    for (const char *at = line; *at; at += strspn(at, separator)) {
        at += strspn(at, " \t");
        size_t whole = strcspn(at, separator), size = whole;
        while (size && strchr(" \t", at[size - 1]))
            size--;
        if (size)
            value_push(arena, items, v_text(text_repair(arena_copy(arena, at, size))));
        at += whole;
    }
}

Value http_header_items(Arena *arena, HttpRequest *request, const char *name, const char *separator)
{
    Value items = V_EMPTY_LIST;
    for (const struct evkeyval *header = evhttp_request_get_input_headers(request)->tqh_first; header;
         header = header->next.tqe_next)
        if (strcasecmp(header->key, name) == 0)
            add_items(arena, header->value, separator, &items);
    return items;
}

const char *http_cookie(Arena *arena, HttpRequest *request, const char *name)
{
    const char *prefix = arena_format(arena, "%s=", name);
    EACH_ITEM (cookie, http_header_items(arena, request, "Cookie", ";"))
        if (text_starts(cookie->text, prefix))
            return cookie->text + strlen(prefix);
    return NULL;
}

Value http_body(HttpRequest *request)
{
    struct evbuffer *body = evhttp_request_get_input_buffer(request);
    return v_bytes(evbuffer_pullup(body, -1), evbuffer_get_length(body));
}

Address http_peer(HttpRequest *request)
{
    SCRATCH(arena);
    Address address = IN6ADDR_ANY_INIT;
    /* A request loses its connection if the client goes while it waits for its answer. */
    struct evhttp_connection *connection = evhttp_request_get_connection(request);
    if (!connection)
        return address;
    char *peer;
    evhttp_connection_get_peer(connection, &peer, &(uint16_t){0});
    address_parse(arena_copy(&arena, peer, strcspn(peer, "%")), &address);
    return address;
}

bool http_is_local(Arena *arena, HttpRequest *request)
{
    static const char *const PROXY_HEADERS[] = {"Forwarded",         "Via",      "X-Forwarded-For", "X-Forwarded-Host",
                                                "X-Forwarded-Proto", "X-Real-IP"};
    for (size_t i = 0; i < COUNT_OF(PROXY_HEADERS); i++)
        if (http_header(request, PROXY_HEADERS[i]))
            return false;
    const char *host = http_header(request, "Host");
    Address named;
    return address_is_loopback(http_peer(request)) && host &&
           (text_equal(arena_copy(arena, host, strcspn(host, ":")), "localhost") ||
            (address_parse(host, &named) && address_is_loopback(named)));
}

void http_set_header(HttpRequest *request, const char *name, const char *value)
{
    evhttp_add_header(evhttp_request_get_output_headers(request), name, value);
}

void http_respond(HttpRequest *request, int status, const char *content_type, Value body)
{
    http_set_header(request, "Content-Type", content_type);
    /* Only a connection's first request has a deadline. */
    http_set_header(request, "Connection", "close");
    for (size_t i = 0; i < COUNT_OF(SAFEGUARDS); i++)
        http_set_header(request, SAFEGUARDS[i][0], SAFEGUARDS[i][1]);
    if (evhttp_request_get_command(request) != EVHTTP_REQ_HEAD)
        evbuffer_add(evhttp_request_get_output_buffer(request), body.text, body.count);
    evhttp_send_reply(request, status, NULL, NULL);
}

void http_respond_json(HttpRequest *request, int status, Value body)
{
    SCRATCH(arena);
    http_set_header(request, "Cache-Control", "no-store");
    http_respond(request, status, "application/json", json_encode(&arena, body));
}

void http_refuse(HttpRequest *request, int status, const char *code, const char *message)
{
    http_respond_json(request, status, V_MAP({"error", V_MAP({"code", v_text(code)}, {"message", v_text(message)})}));
}
