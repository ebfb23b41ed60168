#include "game/shop/webhook.h"

#include "base/json.h"
#include "base/log.h"
#include "game/shop/lookups.h"
#include "game/shop/state.h"
#include "game/shop/stripe.h"
#include "kernel/lua/faults.h"
#include "kernel/output.h"

#include <time.h>

static const Rate COMPLAINTS = {1, 60};

const char *const WEBHOOK_EVENTS[] = {"checkout.session.completed",
                                      "checkout.session.expired",
                                      "checkout.session.async_payment_succeeded",
                                      "checkout.session.async_payment_failed",
                                      "charge.refunded",
                                      "refund.created",
                                      "refund.updated",
                                      "refund.failed",
                                      "charge.dispute.created",
                                      "charge.dispute.updated",
                                      "charge.dispute.closed",
                                      NULL};

static ReportKind kind_of(const char *type)
{
    if (text_starts(type, "checkout.session."))
        return REPORT_SESSION;
    if (text_starts(type, "refund."))
        return REPORT_REFUND;
    if (text_starts(type, "charge.dispute."))
        return REPORT_DISPUTE;
    return text_equal(type, "charge.refunded") ? REPORT_CHARGE : REPORT_NONE;
}

/* A thin event only names its object. */
static Status hear_thin(Call *call, ReportKind kind)
{
    const char *id = value_text(arg(call, "related_object"), "id");
    if (kind == REPORT_NONE)
        return OK;
    return stripe_is_id(id) ? lookups_fetch(call, kind, id) : refuse(call, "ignored", "it names no object");
}

Status webhook_hear(Call *call)
{
    const StripeKeys *keys = call_data(call, StripeKeys);
    const char *type = arg_text(call, "type");
    if (!type)
        return refuse(call, "ignored", "it has no type");
    if (value_bool(call->args, "livemode") != keys->live)
        return refuse(call, "ignored", "one of it and STRIPE_SECRET_KEY is live, and the other is for testing");
    if (text_starts(type, "v1."))
        return hear_thin(call, kind_of(type + strlen("v1.")));
    return reports_apply(call, &(Report){.kind = kind_of(type),
                                         .object = value_get(arg(call, "data"), "object"),
                                         .as_of_ms = stripe_time_ms(call->args),
                                         .event = type});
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
    Call call = {.host = host, .arena = &arena, .data = CALL_DATA(StripeKeys, &keys)};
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
