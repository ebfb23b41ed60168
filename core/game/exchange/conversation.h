/* For a system that keeps in step with the exchange: one message at a time, when it has something to say, and on a
 * shared exchange also about once a second and soon after any server has written. A message may be lost, or take
 * effect without being answered. */
#pragma once

#include "game/exchange/exchange.h"

/* It lives in its system's state. */
typedef struct Conversation {
    const System *system;
    Procedure procedure;
    /* Sets `call->result` to the procedure's next arguments, or leaves it null to say nothing. */
    Handler speak;
    /* `call->args` is what was said. Sets `more` if there is another message to send at once. */
    Status (*hear)(Call *call, Value answer, bool *more);
    /* If set, it is called in place of `hear` when a message has failed, which it does while the exchange is out of
     * reach. Otherwise nothing is said until that is back. */
    Status (*lose)(Call *call, Status why);
    /* For an embedded exchange: a timer of the system's, whose handler calls conversation_step. */
    const char *timer;
    /* Players wait for it, so it goes ahead of other requests, and follows others' writes with no pause. */
    bool urgent;

    Host *host;
    Trigger *wake;
    bool waiting, woken; /* for an answer; and meanwhile */
} Conversation;

/* From the system's `start` and `stop`. */
void conversation_start(Conversation *conversation, Host *host);
void conversation_stop(Conversation *conversation);

/* There is something to say. */
Status conversation_prompt(Call *call, Conversation *conversation);
Status conversation_step(Call *call, Conversation *conversation);
/* The same as conversation_step, from outside a transaction. */
void conversation_step_now(Conversation *conversation);
