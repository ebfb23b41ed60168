/* For a system that keeps in step with the exchange: one message at a time, when it has something to say, and on a
 * shared exchange also about once a second and soon after any server has written. A message may be lost, or take
 * effect without being answered. */
#pragma once

#include "game/exchange/exchange.h"

/* It lives in its system's state. */
typedef struct Conversation {
    const System *system;
    Procedure procedure;
    /* Sets `call->result` to the procedure's next arguments. */
    Handler speak;
    /* `call->args` is what was said. Sets `more` if there is another message to send at once. */
    Status (*hear)(Call *call, Value answer, bool *more);
    /* For an embedded exchange: a timer of the system's, whose handler calls conversation_step. */
    const char *timer;

    Host *host;
    Trigger *wake;
    bool waiting;
} Conversation;

/* From the system's `start` and `stop`. */
void conversation_start(Conversation *conversation, Host *host);
void conversation_stop(Conversation *conversation);

/* There is something to say. */
Status conversation_prompt(Call *call, Conversation *conversation);
Status conversation_step(Call *call, Conversation *conversation);
