/* What screens have lately read from a shared exchange. A screen cannot wait, so it gets the last answer, and is drawn
 * again when a different one comes. An answer is fetched again, at most once a second, after any server has written. */
#pragma once

#include "game/exchange/link.h"
#include "kernel/host.h"

enum { READ_CACHE_MAX = 2000 };

typedef struct ReadCache ReadCache;

ReadCache *read_cache_new(Host *host, Link *link);
/* After link_close. */
void read_cache_free(ReadCache *cache);

/* Null until the first answer has come. */
Value read_cache_get(ReadCache *cache, Call *call, Procedure procedure, Value args);
/* Something may have changed. */
void read_cache_invalidate(ReadCache *cache);
