/* The life of a request: decode, limit, look up its key, run its command, reply. */
#pragma once

#include "session/session.h"

enum { REQUEST_MAX_DEPTH = 16 };

/* Where the answer to a console's request goes: called once, when that is durable, with a reply as JSON. */
typedef struct Console {
    void (*answer)(void *data, Value json);
    void *data;
} Console;

typedef struct Request {
    Session *session; /* or else */
    Console console;
    Value id; /* null when no reply is wanted */
    const char *op, *key;
    Value args;
    const char *ticket; /* once deferred */
} Request;

void request_from_player(Session *session, const char *text, size_t size);
void request_from_console(Host *host, Console console, const char *text, size_t size);

/* `{ok, result}` or `{ok, error}`, for `player` to read; NULL is the console. A fault is reported here. */
Value outcome_of(Call *call, const char *player, const char *op, Status status, Value result);
/* Sends the outcome once all that has been written so far is durable. */
void request_reply(Host *host, const Request *request, Value outcome);

/* Fills in its `id`, `op`, `args` and, if it has a session, `key`. */
Status request_decode(Arena *arena, const char *text, size_t size, Request *request);
