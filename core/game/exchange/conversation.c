#include "game/exchange/conversation.h"

#include "kernel/time/timers.h"

/* A busy market wakes every server with every trade. */
enum { PAUSE_MS = 200 };

static void wake_now(void *data)
{
    trigger_set(((Conversation *)data)->wake, 0);
}

static void wake_soon(void *data)
{
    const Conversation *conversation = data;
    trigger_soon(conversation->wake, conversation->urgent ? 0 : PAUSE_MS);
}

Status conversation_prompt(Call *call, Conversation *conversation)
{
    if (!exchange_is_shared(call->host))
        return timer_set(call, conversation->timer, "", call->now_ms, V_NULL);
    tx_on_commit(call->tx, wake_now, conversation);
    return OK;
}

static Status answered(Call *call)
{
    const Answer *answer = call_data(call, Answer);
    Conversation *conversation = answer->data;
    bool more = false;
    if (conversation->woken)
        wake_soon(conversation);
    conversation->waiting = conversation->woken = false;
    if (answer->status.error && conversation->lose)
        return conversation->lose(call, answer->status);
    /* The link says for itself when it is down, and the next poll tries again. */
    if (answer->status.error)
        return status_is(answer->status, "exchange_down") || status_is(answer->status, "busy") ? OK : answer->status;
    TRY(conversation->hear(call, answer->result, &more));
    return more ? conversation_prompt(call, conversation) : OK;
}

static void start_waiting(void *conversation)
{
    ((Conversation *)conversation)->waiting = true;
}

Status conversation_step(Call *call, Conversation *conversation)
{
    if (conversation->waiting) {
        conversation->woken = true;
        return OK;
    }
    TRY(conversation->speak(call));
    if (call->result.type == VALUE_NULL)
        return OK;
    if (exchange_is_shared(call->host))
        tx_on_commit(call->tx, start_waiting, conversation);
    return exchange_run(call, (ExchangeRequest){.procedure = conversation->procedure,
                                                .args = call->result,
                                                .then = answered,
                                                .data = conversation,
                                                .urgent = conversation->urgent});
}

static Status step(Call *call)
{
    return conversation_step(call, call_data(call, Conversation));
}

void conversation_step_now(Conversation *conversation)
{
    Host *host = conversation->host;
    bool is_on = host->version && version_has_system(host->version, conversation->system->name);
    if (is_on && !host->stopping && (conversation->lose || !exchange_trouble(host)))
        host_transact(host, conversation->system->name, step, CALL_DATA(Conversation, conversation));
}

static void wake(void *conversation)
{
    conversation_step_now(conversation);
}

void conversation_start(Conversation *conversation, Host *host)
{
    conversation->host = host;
    conversation->wake = trigger_timer(host->loop, wake, conversation);
    exchange_watch(host, wake_soon, conversation);
}

void conversation_stop(Conversation *conversation)
{
    trigger_free(conversation->wake);
}
