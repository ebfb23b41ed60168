/* A server's connection to a shared exchange. It runs procedures one at a time without ever blocking the loop, and
 * connects again by itself. */
#pragma once

#include "game/exchange/shared.h"
#include "net/loop.h"

enum { LINK_MAX_WAITING = 1000 };

typedef struct Link Link;

typedef struct LinkRequest {
    Procedure procedure;
    Value args;  /* copied */
    bool urgent; /* it goes ahead of those that are not, and is never one too many */
    /* Called once, from the loop or from link_close. After an error, the procedure may have happened or not. */
    void (*done)(void *data, Status status, Value result);
    void *data;
} LinkRequest;

/* `changed` is called from the loop when the link comes up or goes down, and when any server has written. */
Link *link_open(Loop *loop, const char *url, const char *server, Callback changed, void *data);
void link_close(Link *link);

/* OK while it is up. Otherwise `connecting` until the first try has ended, and then as for join_exchange. */
Status link_status(const Link *link);
/* The database's clock, going by its last answer, or 0 before the first. */
int64_t link_now_ms(const Link *link);
/* Not from inside a transaction. */
void link_run(Link *link, LinkRequest request);
