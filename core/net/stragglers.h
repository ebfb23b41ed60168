/* Closes connections that are too slow in sending their first request. libevent only has a timeout for silence, which a
 * byte now and then gets round. */
#pragma once

#include "net/loop.h"

typedef struct Stragglers Stragglers;

Stragglers *stragglers_new(Loop *loop, int64_t patience_ms);
void stragglers_free(Stragglers *stragglers);
/* For evhttp_set_bevcb. */
struct bufferevent *stragglers_watch(Loop *loop, void *stragglers);
