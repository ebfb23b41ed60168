#include "game/exchange/link.h"

#include "base/clock.h"
#include "base/log.h"
#include "game/exchange/join.h"
#include "game/exchange/remote.h"
#include "kernel/call.h"

#include <libpq-fe.h>
#include <sys/queue.h>

enum { FIRST_RETRY_MS = 250, LONGEST_RETRY_MS = 4000 };

typedef struct Queued {
    LinkRequest request;
    Arena arena;
    Remote remote;
    TAILQ_ENTRY(Queued) order;
} Queued;

struct Link {
    /* Looking a name up blocks even in libpq's non-blocking connect, so a worker does all of joining. */
    Job join;
    Worker *worker;
    Arena joining;
    Status joined;
    Database database; /* the worker's until it has joined */
    atomic_bool closing;

    Loop *loop;
    char *url, *server;
    Callback changed;
    void *data;
    Arena arena; /* of `status` */
    Status status;
    int64_t retry_ms;
    PGconn *connection;      /* the database's, while it is up */
    int64_t clock_offset_ms; /* the database's clock less the monotonic one */
    Trigger *collect, *retry, *start, *overdue, *readable, *writable;
    TAILQ_HEAD(, Queued) waiting;
    size_t waiting_count;
    Queued *running;
    PGresult *answer; /* kept until the statement's commit has been reported too */
};

static void finish(Queued *queued, Status status)
{
    queued->request.done(queued->request.data, status, status.error ? V_NULL : queued->remote.result);
    remote_free(&queued->remote);
    arena_free(&queued->arena);
    free(queued);
}

static Queued *take_first(Link *link)
{
    Queued *first = TAILQ_FIRST(&link->waiting);
    if (first) {
        TAILQ_REMOVE(&link->waiting, first, order);
        link->waiting_count--;
    }
    return first;
}

static void set_status(Link *link, Status status)
{
    if (status.error && (!link->status.error || !text_equal(status.error->message, link->status.error->message)))
        log_warn("the exchange is out of reach, and will be tried again: %s", status.error->message);
    arena_free(&link->arena);
    link->status = status_copy(&link->arena, status);
}

static void disconnect(Link *link)
{
    trigger_free(link->readable);
    trigger_free(link->writable);
    PQclear(link->answer);
    if (link->connection)
        database_close(&link->database);
    Queued *running = link->running;
    link->readable = link->writable = NULL;
    link->answer = NULL;
    link->connection = NULL;
    link->running = NULL;
    if (running)
        finish(running, link->status);
    for (Queued *queued; (queued = take_first(link));)
        finish(queued, link->status);
}

/* With NULL, libpq says why. */
static void go_down(Link *link, const char *why)
{
    SCRATCH(arena);
    set_status(link, fail(&arena, "exchange_down", "%s", why ? why : database_trouble(&arena, &link->database)));
    disconnect(link);
    trigger_set(link->retry, link->retry_ms);
    link->changed(link->data);
}

static void flush(void *data)
{
    Link *link = data;
    int result = PQflush(link->connection);
    if (result < 0)
        go_down(link, NULL);
    else if (result)
        trigger_set(link->writable, DATABASE_TIMEOUT_MS);
}

static void advance(Link *link, const char *answer)
{
    Queued *running = link->running;
    const char *step = remote_advance(&running->remote, answer);
    PQclear(link->answer);
    link->answer = NULL;
    if (running->remote.now_ms)
        link->clock_offset_ms = running->remote.now_ms - monotonic_ms();
    if (running->remote.is_outdated) {
        go_down(link, "a dump from an earlier release has been loaded, and its schema will be upgraded");
    } else if (!step) {
        link->running = NULL;
        trigger_soon(link->start, 0);
        finish(running, running->remote.status);
    } else if (PQsendQueryParams(link->connection, JOIN_STEP, 2, NULL, NAMES(step, link->database.session), NULL, NULL,
                                 0)) {
        flush(link);
    } else {
        go_down(link, NULL);
    }
}

static void start_next(void *data)
{
    Link *link = data;
    for (Queued *queued; !link->connection && (queued = take_first(link));)
        finish(queued, link->status);
    if (link->running || !(link->running = take_first(link)))
        return;
    trigger_set(link->overdue, DATABASE_TIMEOUT_MS);
    advance(link, NULL);
}

static void give_up(void *data)
{
    Link *link = data;
    if (link->running)
        go_down(link, "it did not answer in time");
}

static void read_results(Link *link)
{
    while (link->running && !PQisBusy(link->connection)) {
        PGresult *result = PQgetResult(link->connection);
        if (PQresultStatus(result) == PGRES_TUPLES_OK && !PQntuples(result)) {
            PQclear(result);
            go_down(link, JOIN_POOLED);
        } else if (PQresultStatus(result) == PGRES_TUPLES_OK) {
            link->answer = result;
        } else if (!result && link->answer) {
            advance(link, PQgetvalue(link->answer, 0, 0));
        } else {
            PQclear(result);
            go_down(link, NULL);
        }
    }
}

static void read_socket(void *data)
{
    Link *link = data;
    if (!PQconsumeInput(link->connection)) {
        go_down(link, NULL);
        return;
    }
    read_results(link);
    bool written = false;
    for (PGnotify *notice; link->connection && (notice = PQnotifies(link->connection)); PQfreemem(notice))
        written = true;
    if (written)
        link->changed(link->data);
}

static void join(Job *job)
{
    Link *link = (Link *)job;
    link->joined = join_exchange(&link->joining, &link->database, link->server);
}

static void joined(Job *job)
{
    Link *link = (Link *)job;
    if (!link->changed || link->joined.error) {
        database_close(&link->database);
        link->retry_ms = MIN(link->retry_ms * 2, LONGEST_RETRY_MS);
        trigger_set(link->retry, link->retry_ms);
    } else {
        link->connection = link->database.connection;
        link->retry_ms = FIRST_RETRY_MS;

        link->readable = trigger_readable(link->loop, PQsocket(link->connection), read_socket, link);
        link->writable = trigger_writable(link->loop, PQsocket(link->connection), flush, link);
        log_info("connected to the exchange as %s", link->server);
    }
    if (link->changed) {
        set_status(link, link->joined);
        link->changed(link->data);
    }
    arena_free(&link->joining);
}

static void try_joining(void *data)
{
    Link *link = data;
    worker_submit(link->worker, &link->join);
}

Link *link_open(Loop *loop, const char *url, const char *server, Callback changed, void *data)
{
    Link *link = NEW(Link);
    *link = (Link){.join = {.work = join, .done = joined},
                   .worker = worker_new(),
                   .loop = loop,
                   .url = memory_text(url),
                   .server = memory_text(server),
                   .changed = changed,
                   .data = data,
                   .retry_ms = FIRST_RETRY_MS};
    link->database = (Database){.url = link->url, .timeout_ms = DATABASE_TIMEOUT_MS, .cancelled = &link->closing};
    link->status = fail(&link->arena, "connecting", "still connecting");
    link->collect = trigger_worker(loop, link->worker);
    link->retry = trigger_timer(loop, try_joining, link);
    link->start = trigger_timer(loop, start_next, link);
    link->overdue = trigger_timer(loop, give_up, link);
    TAILQ_INIT(&link->waiting);
    try_joining(link);
    return link;
}

void link_close(Link *link)
{
    if (!link)
        return;
    link->changed = NULL;
    link->closing = true;
    trigger_free(link->collect);
    worker_free(link->worker);
    link->status = fail(&link->arena, "exchange_down", "the server is stopping");
    disconnect(link);
    trigger_free(link->retry);
    trigger_free(link->start);
    trigger_free(link->overdue);
    arena_free(&link->arena);
    free(link->url);
    free(link->server);
    free(link);
}

Status link_status(const Link *link)
{
    return link->status;
}

int64_t link_now_ms(const Link *link)
{
    return link->clock_offset_ms ? monotonic_ms() + link->clock_offset_ms : 0;
}

void link_run(Link *link, LinkRequest request)
{
    Queued *queued = NEW(Queued);
    queued->request = request;
    queued->remote = (Remote){.procedure = request.procedure, .args = value_copy(&queued->arena, request.args)};
    if (!request.urgent && link->waiting_count >= LINK_MAX_WAITING) {
        finish(queued, refusal_busy(&queued->arena));
        return;
    }
    if (request.urgent)
        TAILQ_INSERT_HEAD(&link->waiting, queued, order);
    else
        TAILQ_INSERT_TAIL(&link->waiting, queued, order);
    link->waiting_count++;
    trigger_soon(link->start, 0);
}
