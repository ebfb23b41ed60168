/* The event loop. Everything here runs on its one thread. */
#pragma once

#include "base/worker.h"

typedef struct event_base Loop;
typedef struct Trigger Trigger;
typedef void (*Callback)(void *data);

Loop *loop_new(void);
void loop_free(Loop *loop);
/* Returns after loop_stop. */
void loop_run(Loop *loop);
/* Waits for something to happen, and handles it. */
void loop_run_once(Loop *loop);
void loop_stop(Loop *loop);

/* Fires once for each time that it is set. */
Trigger *trigger_timer(Loop *loop, Callback callback, void *data);
/* Fires once for each time that it is set, as soon as `fd` takes more or the delay is over. */
Trigger *trigger_writable(Loop *loop, int fd, Callback callback, void *data);
/* These fire each time that it happens. */
Trigger *trigger_readable(Loop *loop, int fd, Callback callback, void *data);
Trigger *trigger_signal(Loop *loop, int signal, Callback callback, void *data);
/* Runs the `done` of each job that the worker finishes. Free it before the worker. */
Trigger *trigger_worker(Loop *loop, Worker *worker);
/* Replaces any earlier setting. Even with no delay, waiting sockets are served first. */
void trigger_set(Trigger *trigger, int64_t delay_ms);
/* As trigger_set, but keeps an earlier setting. */
void trigger_soon(Trigger *trigger, int64_t delay_ms);
/* Sets it with no delay to run out, so that it waits for its `fd` alone. */
void trigger_await(Trigger *trigger);
/* Until it is set or awaited again. */
void trigger_cancel(Trigger *trigger);
/* Fires it in this pass of the loop, after all else that is ready. */
void trigger_now(Trigger *trigger);
void trigger_free(Trigger *trigger);
