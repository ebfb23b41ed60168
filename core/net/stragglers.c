#include "net/stragglers.h"

#include "base/clock.h"

#include <event2/bufferevent.h>
#include <event2/event.h>
#include <sys/queue.h>

enum { SWEEP_MS = 200, MAX_UNREAD_BYTES = 512 * 1024 };

typedef struct Watched {
    struct bufferevent *connection; /* a reference of our own, so that it can be asked after it has ended */
    int64_t due_ms;
    STAILQ_ENTRY(Watched) link;
} Watched;

STAILQ_HEAD(WatchList, Watched);

struct Stragglers {
    struct WatchList watched;
    Trigger *sweep;
    int64_t patience_ms;
};

static bool is_reading(struct bufferevent *connection)
{
    bufferevent_data_cb on_read;
    bufferevent_getcb(connection, &on_read, NULL, NULL, NULL);
    return on_read && bufferevent_get_enabled(connection) == EV_READ;
}

static void forget(Watched *watched)
{
    bufferevent_decref(watched->connection);
    free(watched);
}

static void sweep(void *data)
{
    Stragglers *stragglers = data;
    struct WatchList all = STAILQ_HEAD_INITIALIZER(all);
    STAILQ_CONCAT(&all, &stragglers->watched);
    for (Watched *watched; (watched = STAILQ_FIRST(&all));) {
        STAILQ_REMOVE_HEAD(&all, link);
        if (is_reading(watched->connection) && watched->due_ms > monotonic_ms()) {
            STAILQ_INSERT_TAIL(&stragglers->watched, watched, link);
            trigger_soon(stragglers->sweep, SWEEP_MS);
            continue;
        }
        if (is_reading(watched->connection))
            bufferevent_trigger_event(watched->connection, BEV_EVENT_READING | BEV_EVENT_TIMEOUT, 0);
        forget(watched);
    }
}

Stragglers *stragglers_new(Loop *loop, int64_t patience_ms)
{
    Stragglers *stragglers = NEW(Stragglers);
    *stragglers = (Stragglers){.sweep = trigger_timer(loop, sweep, stragglers), patience_ms};
    STAILQ_INIT(&stragglers->watched);
    return stragglers;
}

void stragglers_free(Stragglers *stragglers)
{
    for (Watched *watched; (watched = STAILQ_FIRST(&stragglers->watched)); forget(watched))
        STAILQ_REMOVE_HEAD(&stragglers->watched, link);
    trigger_free(stragglers->sweep);
    free(stragglers);
}

struct bufferevent *stragglers_watch(Loop *loop, void *data)
{
    Stragglers *stragglers = data;
    Watched *watched = NEW(Watched);
    /* It reads for as long as it is referred to, so its descriptor must not be closed and reused before then. */
    *watched =
        (Watched){bufferevent_socket_new(loop, -1, BEV_OPT_CLOSE_ON_FREE), monotonic_ms() + stragglers->patience_ms};
    ASSERT(watched->connection);
    bufferevent_setwatermark(watched->connection, EV_READ, 0, MAX_UNREAD_BYTES);
    bufferevent_incref(watched->connection);
    STAILQ_INSERT_TAIL(&stragglers->watched, watched, link);
    trigger_soon(stragglers->sweep, SWEEP_MS);
    return watched->connection;
}
