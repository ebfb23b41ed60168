#include "game/shop/webhook.h"

#include "base/json.h"
#include "base/log.h"
#include "game/shop/payment.h"
#include "game/shop/products.h"
#include "game/shop/state.h"
#include "game/shop/stripe.h"
#include "kernel/lua/faults.h"
#include "kernel/output.h"

#include <inttypes.h>
#include <time.h>

static const Rate COMPLAINTS = {1, 60};

static Status check_session(Call *call, const Order *order, Value session)
{
    if (!order->id || !text_equal(order->provider, BY_STRIPE))
        return refuse(call, "ignored", "its session is not for an order of this server");
    if (!order->receipt || !text_equal(order->receipt, value_text(session, "id")))
        return refusal(call->arena, "ignored", "its session is not the one that was opened for order %s", order->id);
    if (value_int(session, "amount_total") != order->price ||
        !text_equal(value_text(session, "currency"), order->currency))
        return refusal(call->arena, "ignored", "its amount is %s %s, and order %s is for %" PRId64 " %s",
                       value_describe(call->arena, value_get(session, "amount_total")),
                       value_describe(call->arena, value_get(session, "currency")), order->id, order->price,
                       order->currency);
    return OK;
}

static Status hear_session(Call *call, const char *what, Value session)
{
    const char *paid = value_text(session, "payment_status"), *payment = value_text(session, "payment_intent");
    Order order;
    TRY(orders_load(call, value_text(session, "client_reference_id"), &order));
    TRY(check_session(call, &order, session));
    if (text_equal(what, "expired") || text_equal(what, "async_payment_failed"))
        return orders_settle(call, &order, text_equal(what, "expired") ? ORDER_EXPIRED : ORDER_FAILED);
    if (text_equal(paid, "unpaid"))
        return orders_settle(call, &order, ORDER_PENDING);
    if (!text_equal(paid, "paid") || !payment)
        return refusal(call->arena, "ignored", "it has no payment for order %s", order.id);
    if (!order.payment)
        TRY(orders_bind_payment(call, &order, payment));
    return orders_settle(call, &order, ORDER_PAID);
}

static RefundStage refund_stage(const char *status)
{
    if (text_equal(status, "failed") || text_equal(status, "canceled"))
        return REFUND_UNDONE;
    return text_equal(status, "pending") || text_equal(status, "succeeded") ? REFUND_MADE : REFUND_ASKED;
}

static DisputeStage dispute_stage(const char *status)
{
    if (text_equal(status, "won") || text_equal(status, "warning_closed") || text_equal(status, "prevented"))
        return DISPUTE_CLEARED;
    return text_equal(status, "lost") ? DISPUTE_LOST : DISPUTE_OPEN;
}

/* It may be about a payment that this server has yet to hear of, so it is kept in any case. */
static Status hear_reversal(Call *call, const char *type, Value object)
{
    const char *payment = value_text(object, "payment_intent"), *id = value_text(object, "id");
    Value facts;
    if (!payment || !id)
        return refuse(call, "ignored", "it names no payment");
    TRY(orders_load_facts(call, payment, &facts));
    if (text_equal(type, "charge.refunded"))
        payment_note_total(call->arena, &facts, value_int(object, "amount_refunded"));
    else if (text_starts(type, "refund."))
        payment_note_refund(call->arena, &facts, id, value_int(object, "amount"),
                            refund_stage(value_text(object, "status")));
    else
        payment_note_dispute(call->arena, &facts, id, dispute_stage(value_text(object, "status")));
    return orders_save_facts(call, payment, facts);
}

Status webhook_hear(Call *call)
{
    const StripeKeys *keys = call->data;
    const char *type = arg_text(call, "type");
    Value object = value_get(arg(call, "data"), "object");
    Value sessions = V_LIST(v_text("checkout.session.completed"), v_text("checkout.session.async_payment_succeeded"),
                            v_text("checkout.session.async_payment_failed"), v_text("checkout.session.expired"));
    if (!type)
        return refuse(call, "ignored", "it has no type");
    if (value_bool(call->args, "livemode") != keys->live)
        return refuse(call, "ignored", "one of it and STRIPE_SECRET_KEY is live, and the other is for testing");
    if (value_lists(sessions, type))
        return hear_session(call, strrchr(type, '.') + 1, object);
    if (text_equal(type, "charge.refunded") || text_starts(type, "refund.") || text_starts(type, "charge.dispute."))
        return hear_reversal(call, type, object);
    return OK;
}

static void acknowledge(void *request, bool durable)
{
    if (durable)
        http_respond_json(request, 200, V_MAP({"received", v_bool(true)}));
    else
        http_refuse(request, 503, "busy", "The server is stopping.");
}

static Status read_event(Arena *arena, HttpRequest *request, StripeKeys keys, Value *event)
{
    Value body = http_body(request);
    /* Stripe's clock is the real one, which the game's need not be. */
    TRY(stripe_verify(arena, keys.webhook, http_header(request, "Stripe-Signature"), body, time(NULL)));
    return json_decode(arena, body.text, body.count, VALUE_MAX_DEPTH, event);
}

/* It does not ask whether the shop is on: refunds and delayed payments go on after that is switched off. */
void webhook_serve(Host *host, HttpRequest *request)
{
    SCRATCH(arena);
    StripeKeys keys;
    Call call = {host, .arena = &arena, .data = &keys};
    if (stripe_keys(&arena, &keys).error || output_is_behind(host)) {
        http_refuse(request, 503, "not_open", "This server cannot take Stripe's events now.");
        return;
    }
    Status status = read_event(&arena, request, keys, &call.args);
    if (status.error) {
        if (bucket_take(&shop_of(host)->complaints, COMPLAINTS, monotonic_ms()))
            log_warn("shop: a request to " WEBHOOK_PATH " is refused: %s", status.error->message);
        http_refuse(request, 400, status.error->code, "This is not a fresh event that Stripe has signed.");
        return;
    }
    status = call_transact(&call, webhook_hear);
    if (status.error && !status_is(status, "ignored")) {
        fault_report(host, "an event from Stripe", status);
        http_refuse(request, 500, "internal", "This event could not be applied. Send it again later.");
        return;
    }
    if (status.error)
        log_warn("shop: Stripe's event %s grants nothing: %s", value_describe(&arena, arg(&call, "id")),
                 status.error->message);
    output_hold(host, acknowledge, request);
}
