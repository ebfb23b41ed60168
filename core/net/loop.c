#include "net/loop.h"

#include <event2/event.h>

struct Trigger {
    struct event *event;
    Callback callback;
    void *data;
};

Loop *loop_new(void)
{
    struct event_config *config = event_config_new();
    ASSERT(config);
    event_config_set_flag(config, EVENT_BASE_FLAG_PRECISE_TIMER | EVENT_BASE_FLAG_NO_CACHE_TIME);
    Loop *loop = event_base_new_with_config(config);
    event_config_free(config);
    ASSERT(loop);
    return loop;
}

void loop_free(Loop *loop)
{
    event_base_free(loop);
}

void loop_run(Loop *loop)
{
    event_base_dispatch(loop);
}

void loop_run_once(Loop *loop)
{
    event_base_loop(loop, EVLOOP_ONCE);
}

void loop_stop(Loop *loop)
{
    event_base_loopexit(loop, NULL);
}

static void fire(evutil_socket_t fd, short what, void *data)
{
    const Trigger *trigger = data;
    trigger->callback(trigger->data);
}

static Trigger *trigger_new(Loop *loop, int fd, short what, Callback callback, void *data)
{
    Trigger *trigger = NEW(Trigger);
    *trigger = (Trigger){event_new(loop, fd, what, fire, trigger), callback, data};
    ASSERT(trigger->event);
    if (what & EV_PERSIST)
        event_add(trigger->event, NULL);
    return trigger;
}

Trigger *trigger_timer(Loop *loop, Callback callback, void *data)
{
    return trigger_new(loop, -1, 0, callback, data);
}

Trigger *trigger_writable(Loop *loop, int fd, Callback callback, void *data)
{
    return trigger_new(loop, fd, EV_WRITE, callback, data);
}

Trigger *trigger_readable(Loop *loop, int fd, Callback callback, void *data)
{
    return trigger_new(loop, fd, EV_READ | EV_PERSIST, callback, data);
}

Trigger *trigger_signal(Loop *loop, int signal, Callback callback, void *data)
{
    return trigger_new(loop, signal, EV_SIGNAL | EV_PERSIST, callback, data);
}

static void collect(void *worker)
{
    worker_collect(worker);
}

Trigger *trigger_worker(Loop *loop, Worker *worker)
{
    return trigger_readable(loop, worker_fd(worker), collect, worker);
}

void trigger_set(Trigger *trigger, int64_t delay_ms)
{
    delay_ms = MAX(delay_ms, 0);
    event_add(trigger->event, &(struct timeval){delay_ms / 1000, delay_ms % 1000 * 1000});
}

void trigger_soon(Trigger *trigger, int64_t delay_ms)
{
    if (!event_pending(trigger->event, EV_TIMEOUT, NULL))
        trigger_set(trigger, delay_ms);
}

void trigger_await(Trigger *trigger)
{
    event_add(trigger->event, NULL);
}

void trigger_cancel(Trigger *trigger)
{
    event_del(trigger->event);
}

void trigger_now(Trigger *trigger)
{
    event_active(trigger->event, EV_TIMEOUT, 0);
}

void trigger_free(Trigger *trigger)
{
    if (trigger)
        event_free(trigger->event);
    free(trigger);
}
