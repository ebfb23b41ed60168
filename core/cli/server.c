#include "cli/server.h"

#include "base/files.h"
#include "base/log.h"
#include "features/logins/logins.h"
#include "features/proxies/proxies.h"
#include "net/handshake.h"
#include "net/local.h"
#include "net/site.h"
#include "net/websocket.h"
#include "session/request.h"

#include <signal.h>
#include <sys/queue.h>

enum { GOODBYE_MS = 100 };

typedef struct Connection {
    WebSocket *socket;
    char *address; /* that it is counted under, if any */
    LIST_ENTRY(Connection) link;
} Connection;

typedef struct Server {
    HttpServer *http;
    Hub *sockets;
    LocalServer *console;
    Trigger *interrupt, *terminate, *deadline;
    Site *site;
    LIST_HEAD(, Connection) connections;
    Map counts; /* address → its number of connections, as a size_t */
} Server;

static Server *server_of(const Host *host)
{
    return host_state(host, &SERVER_SYSTEM);
}

static void socket_message(void *session, const char *text, size_t size)
{
    request_from_player(session, text, size);
}

static void socket_closed(void *data)
{
    Session *session = data;
    Connection *connection = session->connection;
    Map *counts = &server_of(session->host)->counts;
    const Session *current = session_of(session->host, session->player);
    /* A newer connection may have taken over with the same login. */
    if (!current || current == session || !text_equal(current->login, session->login))
        login_set_address(session->host, session->login, NULL);
    session_release(session);
    size_t *count = connection->address ? map_get(counts, connection->address) : NULL;
    if (count && !--*count)
        free(map_remove(counts, connection->address));
    LIST_REMOVE(connection, link);
    free(connection->address);
    free(connection);
}

static void transport_send(void *socket, const char *text, size_t size, Haste haste)
{
    websocket_send(socket, text, size, haste);
}

static size_t transport_backlog(void *socket)
{
    return websocket_backlog(socket);
}

static void transport_close(void *socket, int code, const char *reason)
{
    websocket_close(socket, code, reason);
}

static void connect_player(Host *host, HttpRequest *request, const Login *login, const char *address)
{
    SCRATCH(arena);
    Server *server = server_of(host);
    /* Accepting ends the request. */
    const char *source = client_address(&arena, host, request);
    bool local = http_is_local(&arena, request);
    WebSocket *socket = websocket_accept(server->sockets, request);
    if (!socket)
        return;
    Connection *connection = NEW(Connection);
    connection->socket = socket;
    LIST_INSERT_HEAD(&server->connections, connection, link);
    if (address) {
        connection->address = memory_text(address);
        if (!map_get(&server->counts, address))
            map_put(&server->counts, address, NEW(size_t));
        ++*(size_t *)map_get(&server->counts, address);
    }
    login_set_address(host, login->id, source);
    Transport transport = {
        .send = transport_send, .backlog = transport_backlog, .close = transport_close, .data = socket, .local = local};
    Session *session = session_open(host, login->player, login->id, transport);
    session->connection = connection;
    websocket_set_handler(socket, (WebSocketHandler){socket_message, socket_closed, session});
}

static void serve_socket(Host *host, HttpRequest *request)
{
    /* First, so that `gristmill doctor` can try a proxy without an account. */
    if (!handshake_check(request))
        return;
    SCRATCH(arena);
    Value config = version_config(host->version, "server");
    const char *address = client_limited_address(&arena, host, request);
    const size_t *count = address ? map_get(&server_of(host)->counts, address) : NULL;
    Login login = login_of(&arena, host, request);
    if (!login.by_bearer && !client_is_own_page(&arena, host, request))
        http_refuse(request, 403, "bad_origin", "Only this server's own page may connect with a cookie.");
    else if (!login.player)
        http_refuse(request, 401, "not_logged_in", "Log in first.");
    else if (host->closing)
        http_refuse(request, 503, "busy", "The server is stopping.");
    else if (host->barred)
        http_refuse(request, 503, "not_open", host->barred);
    else if (count && (int64_t)*count >= value_int(config, "connections_per_address"))
        http_refuse(request, 429, "rate_limited", "There are too many connections from your address.");
    else if ((int64_t)host->sessions.count >= value_int(config, "max_players") && !session_of(host, login.player))
        http_refuse(request, 503, "busy", "The server is full.");
    else
        connect_player(host, request, &login, address);
}

static bool route_takes(const Route *route, const char *path)
{
    return text_ends(route->name, "/") ? text_starts(path, route->name) : text_equal(path, route->name);
}

static const Route *find_route(const Host *host, const char *path)
{
    EACH_SYSTEM (system, host->setup->systems)
        EACH_NAMED (Route, route, system->routes)
            if (route_takes(route, path) && version_has_system(host->version, system->name))
                return route;
    return NULL;
}

static void serve_http(HttpRequest *request, void *data)
{
    Host *host = data;
    const Route *route = find_route(host, http_path(request));
    const char *method = route ? route->method : "GET";
    size_t max_body_bytes = route && route->max_body_bytes ? route->max_body_bytes : ROUTE_BODY_BYTES;
    if (host->stopping) {
        http_refuse(request, 503, "busy", "The server is stopping.");
    } else if (http_body(request).count > max_body_bytes) {
        http_refuse(request, 413, "too_large", "The body is too large for this address.");
    } else if (!text_equal(http_method(request), method)) {
        http_set_header(request, "Allow", method);
        http_refuse(request, 405, "bad_method", "This address does not take that method.");
    } else if (route) {
        route->serve(host, request);
    } else if (!site_serve(server_of(host)->site, request)) {
        http_refuse(request, 404, "not_found", "There is nothing at this address.");
    }
}

static void answer_console(void *question, Value json)
{
    local_answer(question, json.text, json.count);
}

static void serve_console(LocalQuestion *question, const char *text, size_t size, void *host)
{
    request_from_console(host, (Console){answer_console, question}, text, size);
}

static void stop_loop(void *host)
{
    loop_stop(((Host *)host)->loop);
}

static Status warn_players(Call *call)
{
    return call_emit(call, "server.stopping",
                     V_MAP({"seconds", v_number((double)*call_data(call, int64_t) / SECOND_MS)}));
}

/* A second signal does not wait. */
static void stop_soon(void *data)
{
    Host *host = data;
    bool waits = !host->closing && !host->setup->dev && host->sessions.count;
    int64_t warning_ms = waits ? value_int(version_config(host->version, "server"), "stop_warning") : 0;
    if (!host->closing && !host->stopping)
        host_transact(host, "warning of the stop", warn_players, CALL_DATA(int64_t, &warning_ms));
    host->closing = true;
    if (!warning_ms) {
        stop_loop(host);
        return;
    }
    log_info("stopping in %s; signal again to stop now", duration_format(&host->arena, warning_ms));
    trigger_set(server_of(host)->deadline, warning_ms);
}

Status server_listen(Arena *arena, Host *host, const char *address, int *port)
{
    Server *server = server_of(host);
    if (folder_exists(host->setup->client))
        TRY(site_load(arena, host->setup->client, &server->site));
    else
        log_warn("the browser client is not in %s, so only bots can play; ./dev build makes it", host->setup->client);
    server->sockets = hub_new(host->board);
    TRY(http_listen(arena, host->loop, address, serve_http, host, &server->http));
    TRY(local_listen(arena, host->loop, host->setup->data, serve_console, host, &server->console));
    server->interrupt = trigger_signal(host->loop, SIGINT, stop_soon, host);
    server->terminate = trigger_signal(host->loop, SIGTERM, stop_soon, host);
    server->deadline = trigger_timer(host->loop, stop_loop, host);
    *port = http_port(server->http);
    return OK;
}

void server_run(Host *host)
{
    EACH_SYSTEM (system, host->setup->systems)
        if (system->serving && version_has_system(host->version, system->name))
            system->serving(host);
    loop_run(host->loop);
    host_drain(host);
    switchboard_flush(host->board);
    /* The loop writes out the console's last answers, and what slow sockets have yet to take. */
    trigger_set(server_of(host)->deadline, GOODBYE_MS);
    loop_run(host->loop);
}

static void stop(Host *host)
{
    Server *server = server_of(host);
    for (Connection *connection = LIST_FIRST(&server->connections), *next; connection; connection = next) {
        next = LIST_NEXT(connection, link);
        websocket_free(connection->socket);
    }
    hub_free(server->sockets);
    map_free(&server->counts, free);
    trigger_free(server->interrupt);
    trigger_free(server->terminate);
    trigger_free(server->deadline);
    local_close(server->console);
    http_close(server->http);
    site_free(server->site);
}

const System SERVER_SYSTEM = {
    .name = "server",
    .routes = ROUTES({"/ws", "GET", serve_socket}),
    .events = EVENTS({"server.stopping", "The server has been told to stop. What its listeners write is kept.",
                      FIELDS({"seconds", SCHEMA_NUMBER,
                              "That players have left. It is 0 under `--dev`, and when nobody is connected."})}),
    .config = OF(
        SCHEMA_RECORD,
        .fields = FIELDS(
            {"id", SCHEMA_NAME, "This server's name among others.", DEFAULT_TEXT("main")},
            {"title", SCHEMA_TEXT, "What players see the game called. Blank leaves that to the mods.", .max = 60,
             DEFAULT_TEXT("")},
            {"tagline", SCHEMA_TEXT, "The line under the title. Blank leaves that to the mods.", .max = 200,
             DEFAULT_TEXT("")},
            {"systems_off", SCHEMA_LIST, "Game systems to switch off, from the next restart. Their data is kept.",
             .of = OF(SCHEMA_NAME), DEFAULT_EMPTY},
            {"public_url", SCHEMA_TEXT, "The address that players open. `gristmill doctor` tries it.", .max = 200,
             DEFAULT_TEXT("")},
            {"behind_proxy", SCHEMA_BOOL,
             "Trust `X-Forwarded-For` and `X-Forwarded-Proto` from a reverse proxy on this machine or a private "
             "network.",
             DEFAULT_BOOL(false)},
            {"trusted_proxies", SCHEMA_LIST,
             "Addresses or ranges of other proxies: one in front of the first, or one with a public address.",
             .of = OF(SCHEMA_LINE, .max = 50), .max = 200, DEFAULT_EMPTY},
            {"sign_ups", SCHEMA_CHOICE, "With `\"invite\"`, signing up takes a code from `invite.create`.",
             .choices = NAMES("open", "invite", "closed"), DEFAULT_TEXT("open")},
            {"members_invite", SCHEMA_BOOL, "With `\"invite\"`, a player's invite link is enough to sign up with too.",
             DEFAULT_BOOL(false)},
            {"stop_warning", SCHEMA_DURATION, "How long players are warned before a stop, unless it is under `--dev`.",
             .max = MINUTE_MS, DEFAULT_TEXT("5s")},
            {"max_players", SCHEMA_INT, "Players connected at once.", .min = 1, .max = 1000000, DEFAULT_INT(10000)},
            {"connections_per_address", SCHEMA_INT, "WebSockets from one IP address.", .min = 1, .max = 1000000,
             DEFAULT_INT(32)},
            {"requests_per_second", SCHEMA_INT, "From one connection. Four seconds' worth can build up.", .min = 20,
             .max = 1000000, DEFAULT_INT(500)})),
    .state_size = sizeof(Server),
    .stop = stop,
};
