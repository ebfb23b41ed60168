/* What screens have lately read from a shared exchange. A screen cannot wait, so it gets the last answer, and is drawn
 * again when a different one comes. An answer is fetched again, at most once a second, after any server has written. */
#pragma once

#include "game/exchange/link.h"
#include "kernel/host.h"

enum { GLIMPSES_MAX = 2000 };

typedef struct Glimpses Glimpses;

Glimpses *glimpses_new(Host *host, Link *link);
/* After link_close. */
void glimpses_free(Glimpses *glimpses);

/* Null until the first answer has come. */
Value glimpses_read(Glimpses *glimpses, Call *call, Procedure procedure, Value args);
/* Something may have changed. */
void glimpses_doubt(Glimpses *glimpses);
