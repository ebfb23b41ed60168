/* Stored timers: a handler's name, a key, a time and some data. Each runs once, as a transaction of its own that
 * also removes it, in the order in which they fall due.
 *
 * One that fails is tried again after 1 s, 10 s, 1 min, 10 min and then hourly. One whose handler is gone is
 * parked. Both run as soon as a version with that handler comes into force. */
#pragma once

#include "kernel/host.h"

#define TIMER_NEVER INT64_MAX
/* A handler that fails with this code leaves its timer as it was. That and the mod's others for the same handler then
 * wait for timers_wake. */
#define TIMER_NOT_NOW "not_now"

extern const System TIMERS_SYSTEM;

typedef struct TimerRow {
    const char *handler, *key;
    int64_t due_ms;
    Value data;
    const char *mod; /* whose storage it counts against */
    int failures;
    const char *instigator; /* the player whose doing led a mod to set it: by default call_instigator */
} TimerRow;

/* Each replaces the timer with that handler and key. The handler finds its row in `call->timer`. */
Status timer_put(Call *call, TimerRow timer);
Status timer_set(Call *call, const char *handler, const char *key, int64_t due_ms, Value data);
Status timer_cancel(Call *call, const char *handler, const char *key);
/* `timer->handler` is NULL if there is none. */
Status timer_get(Call *call, const char *handler, const char *key, TimerRow *timer);

/* The first `most` of that handler's, each `{due_ms, data, mod, failures}`. */
Status timers_of_handler(Call *call, const char *handler, uint32_t most, Value *rows);
/* The `most` soonest of that mod's, each `{handler, key, due_ms, failures, data}`. */
Status timers_of_mod(Call *call, const char *mod, uint32_t most, Value *rows);

/* The clock has jumped, or what a handler was waiting for has happened. */
void timers_wake(Host *host);
/* Takes one step, and returns when the next is due: perhaps already, or TIMER_NEVER. The loop does this. */
int64_t timers_run_first(Host *host);
