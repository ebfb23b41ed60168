#include "kernel/time/outbox.h"

#include "kernel/output.h"
#include "kernel/time/timers.h"

enum { MAX_LISTED = 50 };

/* How long an attempt has before it is taken for lost. */
#define LEASE_MS MINUTE_MS

typedef struct Outbox {
    Map in_flight; /* id → Delivery */
    Fetcher *fetcher;
} Outbox;

typedef struct Ending {
    Delivery *delivery;
    Value result;
    int64_t retry_after_ms; /* negative for no retry */
} Ending;

static Map *in_flight(const Host *host)
{
    return &((Outbox *)host_state(host, &OUTBOX_SYSTEM))->in_flight;
}

size_t outbox_in_flight(const Host *host)
{
    return in_flight(host)->count;
}

Status outbox_post(Call *call, Parcel parcel)
{
    return timer_set(call, parcel.carrier, call_new_id(call), call->now_ms,
                     V_MAP({"payload", parcel.payload}, {"reply", v_text(parcel.reply)}, {"data", parcel.data}));
}

static void abandon(Delivery *delivery)
{
    map_remove(in_flight(delivery->host), delivery->id);
    arena_free(&delivery->arena);
    free(delivery);
}

static void send_when_durable(void *data, bool durable)
{
    Delivery *delivery = data;
    Host *host = delivery->host;
    if (!durable || host->stopping)
        abandon(delivery);
    else if (host->setup->stand_ins.deliver)
        host->setup->stand_ins.deliver(delivery, host->setup->stand_ins.data);
    else
        delivery->send(delivery);
}

static void take_off(Call *call)
{
    const Delivery *planned = call_data(call, Delivery);
    Delivery *delivery = NEW(Delivery);
    *delivery = *planned;
    delivery->id = arena_text(&delivery->arena, planned->id);
    delivery->carrier = arena_text(&delivery->arena, planned->carrier);
    delivery->lane = arena_text(&delivery->arena, planned->lane);
    delivery->payload = value_copy(&delivery->arena, planned->payload);
    map_put(in_flight(call->host), delivery->id, delivery);
    output_hold(call->host, send_when_durable, delivery);
}

static Status schedule_reply(Call *call, const TimerRow *timer, Value result)
{
    const char *reply = value_text(timer->data, "reply");
    Value data = V_MAP({"result", result}, {"data", value_get(timer->data, "data")});
    return reply
               ? timer_put(
                     call,
                     (TimerRow){
                         .handler = reply, .key = timer->key, .due_ms = call->now_ms, .data = data, .mod = timer->mod})
               : OK;
}

Status outbox_decline(Call *call, Value result)
{
    return schedule_reply(call, call->timer, result);
}

/* Each mod has a lane of its own, so that one slow host holds up nobody else's calls. */
static const char *lane_of(const TimerRow *timer)
{
    return timer->mod ? timer->mod : timer->handler;
}

Status outbox_await_turn(Call *call, int most_in_flight)
{
    const TimerRow *timer = call->timer;
    int count = 0;
    MAP_EACH (entry, in_flight(call->host))
        count += text_equal(((const Delivery *)entry->value)->lane, lane_of(timer));
    if (map_get(in_flight(call->host), timer->key) || count >= most_in_flight)
        return fail(call->arena, TIMER_NOT_NOW, "waiting for an attempt to end");
    return OK;
}

Status outbox_deliver(Call *call, Value payload, void (*send)(Delivery *delivery))
{
    TimerRow timer = *call->timer;
    int attempt = (int)value_int(timer.data, "attempts") + 1;
    TRY(outbox_await_turn(call, OUTBOX_MAX_IN_FLIGHT));
    if (attempt > OUTBOX_MAX_ATTEMPTS)
        return schedule_reply(call, &timer, V_NULL);
    Delivery *planned = ARENA_NEW(call->arena, Delivery);
    *planned = (Delivery){.host = call->host,
                          .id = timer.key,
                          .payload = payload,
                          .attempt = attempt,
                          .carrier = timer.handler,
                          .lane = lane_of(&timer),
                          .send = send};
    call_on_commit(call, take_off, CALL_DATA(Delivery, planned));
    value_set(call->arena, &timer.data, "attempts", v_int(attempt));
    timer.due_ms = call->now_ms + LEASE_MS;
    return timer_put(call, timer);
}

static Status record_ending(Call *call)
{
    const Ending *ending = call_data(call, Ending);
    const Delivery *delivery = ending->delivery;
    TimerRow timer;
    TRY(timer_get(call, delivery->carrier, delivery->id, &timer));
    if (!timer.handler)
        return OK;
    if (ending->retry_after_ms >= 0 && delivery->attempt < OUTBOX_MAX_ATTEMPTS) {
        timer.due_ms = call->now_ms + MAX(ending->retry_after_ms, SECOND_MS << 2 * (delivery->attempt - 1));
        return timer_put(call, timer);
    }
    TRY(timer_cancel(call, timer.handler, timer.key));
    return schedule_reply(call, &timer, ending->result);
}

void outbox_retry(Delivery *delivery, Value result, int64_t after_ms)
{
    if (!delivery->host->stopping) {
        host_transact(delivery->host, delivery->carrier, record_ending,
                      CALL_DATA(Ending, &(Ending){delivery, result, after_ms}));
        timers_wake(delivery->host);
    }
    abandon(delivery);
}

void outbox_finish(Delivery *delivery, Value result)
{
    outbox_retry(delivery, result, -1);
}

static void fetched(const FetchResponse *response, void *data)
{
    Delivery *delivery = data;
    if (response)
        delivery->conclude(delivery, response);
    else
        abandon(delivery);
}

void outbox_fetch(Delivery *delivery, const FetchRequest *request,
                  void (*conclude)(Delivery *delivery, const FetchResponse *response))
{
    Outbox *outbox = host_state(delivery->host, &OUTBOX_SYSTEM);
    if (!outbox->fetcher)
        outbox->fetcher = fetcher_new(delivery->host->loop);
    delivery->conclude = conclude;
    fetch(outbox->fetcher, request, fetched, delivery);
}

static void drain(Host *host)
{
    Outbox *outbox = host_state(host, &OUTBOX_SYSTEM);
    fetcher_free(outbox->fetcher);
    outbox->fetcher = NULL;
}

static void stop(Host *host)
{
    for (Delivery *delivery; (delivery = map_first(in_flight(host)));)
        abandon(delivery);
    map_free(in_flight(host), NULL);
}

/* Payloads are left out, since they hold players' words and mods' secrets. */
static Status list(Call *call)
{
    Value calls = V_EMPTY_LIST;
    EACH_DEFINITION (timer, call->version, "timer") {
        Value rows = V_NULL;
        if (!timer->mod && ((const Timer *)timer->spec)->carrier)
            TRY(timers_of_handler(call, timer->name, MAX_LISTED, &rows));
        EACH_ITEM (row, rows) {
            Value line = V_MAP({"carrier", v_text(timer->name)}, {"mod", value_get(*row, "mod")},
                               {"attempts", v_int(value_int(value_get(*row, "data"), "attempts"))},
                               {"due_ms", value_get(*row, "due_ms")});
            value_push(call->arena, &calls, value_copy(call->arena, line));
        }
    }
    return call_return(call, V_MAP({"in_flight", v_int((int64_t)outbox_in_flight(call->host))}, {"calls", calls}));
}

const System OUTBOX_SYSTEM = {
    "outbox",
    .commands = COMMANDS({"outbox.list", "Calls to other services that have not ended: up to 50 of each sort.", list,
                          NULL, "`in_flight`, `calls`", ADMIN, .transient = true}),
    .state_size = sizeof(Outbox),
    .drain = drain,
    .stop = stop,
};
