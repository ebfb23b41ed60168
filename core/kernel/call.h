/* A handler's view of the world, and the transaction around it. */
#pragma once

#include "base/clock.h"
#include "kernel/system.h"

typedef struct Definition Definition;
typedef struct Mod Mod;
typedef struct Version Version;

enum { EVENTS_MAX_DEPTH = 8, EVENTS_MAX_PER_TURN = 256 };

/* What all the handlers of one transaction share. */
typedef struct Turn {
    uint64_t number;
    struct QueuedEvent *events, **events_end;
    struct Request *request; /* if a request began it */
    const Mod *payer;        /* whose share of time it uses, in place of `call->player`'s */
    const char *instigator;  /* who led a mod to set this timer, or else whom this event is about */
    struct Draws *draws;     /* see lua/draws.h */
} Turn;

/* One occurrence of an event. */
typedef struct Emitted {
    const char *name, *player;
    Value data;
    int depth; /* of events causing events */
} Emitted;

/* To call another handler, copy this and change what differs. */
struct Call {
    Host *host;
    Version *version;
    Arena *arena; /* freed when the transaction ends */
    Tx *tx;
    Turn *turn;
    int64_t now_ms; /* the same throughout the transaction */

    const char *player;      /* the id of whoever caused this, if anyone */
    struct Session *session; /* theirs, in a command that runs outside any transaction */
    Value args, result;
    const Definition *definition; /* of the command, timer or listener that is running */
    Mod *mod;                     /* in a function of the Lua API, the caller */
    const struct TimerRow *timer; /* in a timer's handler, the one that fell due */
    CallData data;
    int depth; /* of events causing events */
};

#define refuse(call, code, message) refusal_with((call)->arena, code, message, V_EMPTY_MAP)
/* refuse_with(call, "too_far", "That is {tiles} tiles away.", {"tiles", v_int(n)}). Locales translate by code. */
#define refuse_with(call, code, pattern, ...) refusal_with((call)->arena, code, pattern, V_MAP(__VA_ARGS__))
/* What a client may simply send again. It is never remembered under a request's key. */
#define refusal_busy(arena) refusal_with(arena, "busy", "The server is busy. Try again in a moment.", V_EMPTY_MAP)
/* A script's mistake in calling the API. It is raised at the script's own line. */
#define mistake(call, ...) fail((call)->arena, "script_error", __VA_ARGS__)

#define arg(call, name) value_get((call)->args, name)
#define arg_int(call, name) value_int((call)->args, name)
#define arg_number(call, name) value_number((call)->args, name)
#define arg_text(call, name) value_text((call)->args, name)

/* Sets the result to a copy of `result`. */
Status call_return(Call *call, Value result);
/* Adds a copy of one field to the result. */
Status call_add(Call *call, const char *name, Value value);

/* The player that this is the doing of, even by way of timers, or NULL. */
const char *call_instigator(const Call *call);

/* Nobody can guess it, but under a spec it is the same each time. */
const char *call_new_id(Call *call);

/* Runs `handler`, then the listeners, as one transaction. The caller has set `host`, `arena`, and whatever else
 * the handler reads. There is one transaction at a time: never call this from a handler. */
Status call_transact(Call *call, Handler handler);
/* The same, for work that nobody waits for: an error is logged, as that of `what`. */
void host_transact(Host *host, const char *what, Handler handler, CallData data);
/* Runs `handler` inside the current transaction, undoing what it did if it fails. */
Status call_attempt(Call *call, Handler handler);
/* Runs `hook(call)` once the transaction has committed. It cannot fail or use the store. */
void call_on_commit(Call *call, void (*hook)(Call *call), CallData data);
/* Writes a line to the log then, so that it never tells of what was undone. */
void call_log(Call *call, const char *format, ...) PRINTF_LIKE(2);

/* Queues an event. Its listeners run after the handler, and each can undo only its own work. */
Status call_emit(Call *call, const char *name, Value data);
/* Runs the listeners of what has been queued. call_transact does this by itself. */
void call_deliver_events(Call *call);
/* Runs one mod's listeners, and no others, at once. */
void call_deliver_to_mod(const Call *call, const Mod *mod, const Emitted *event);
