#include "game/shop/lookups.h"

#include "game/shop/problems.h"
#include "game/shop/products.h"
#include "game/shop/stripe.h"
#include "kernel/lua/faults.h"
#include "kernel/time/outbox.h"

const char *lookups_path(ReportKind kind)
{
    static const char *const PATHS[] = {[REPORT_SESSION] = "/v1/checkout/sessions",
                                        [REPORT_CHARGE] = "/v1/charges",
                                        [REPORT_REFUND] = "/v1/refunds",
                                        [REPORT_DISPUTE] = "/v1/disputes"};
    return PATHS[kind];
}

static Status post(Call *call, ReportKind kind, const char *rest, const char *reply, Value data)
{
    Value payload =
        V_MAP({"kind", v_int(kind)}, {"path", v_text(arena_format(call->arena, "%s%s", lookups_path(kind), rest))});
    return outbox_post(call, (Parcel){.carrier = LOOKUP_CARRIER, .payload = payload, .reply = reply, .data = data});
}

Status lookups_fetch(Call *call, ReportKind kind, const char *id)
{
    return post(call, kind, arena_format(call->arena, "/%s", id), LOOKUP_REPLY, V_NULL);
}

Status lookups_fetch_payment(Call *call, const char *session)
{
    const char *query = fetch_form(call->arena, V_MAP({"expand[0]", v_text("payment_intent")}));
    return post(call, REPORT_SESSION, arena_format(call->arena, "/%s?%s", session, query), LOOKUP_REPLY, V_NULL);
}

Status lookups_fetch_page(Call *call, ReportKind kind, const char *query, const char *reply, Value data)
{
    return post(call, kind, arena_format(call->arena, "?%s", query), reply, data);
}

const char *lookups_failure(Value result)
{
    return result.type == VALUE_NULL ? "the server stopped during every attempt" : value_text(result, "failure");
}

static Status apply_report(Call *call)
{
    return reports_apply(call, call_data(call, Report));
}

/* Each object has a transaction of its own, so one that cannot be applied holds up no other. */
static bool apply(Host *host, Report report)
{
    SCRATCH(arena);
    Status status =
        call_transact(&(Call){.host = host, .arena = &arena, .data = CALL_DATA(Report, &report)}, apply_report);
    if (!status.error || status_is(status, "ignored"))
        return true;
    fault_report(host, "an answer from Stripe", status);
    return false;
}

static void conclude(Delivery *delivery, const FetchResponse *response)
{
    Value body = fetch_json(&delivery->arena, response);
    bool is_list = value_get(body, "data").type == VALUE_LIST;
    if (response->status != 200 || !(is_list || value_text(body, "id"))) {
        stripe_give_up_or_retry(delivery, response);
        return;
    }
    Value objects = is_list ? value_get(body, "data") : V_LIST(body);
    Report report = {.kind = (ReportKind)value_int(delivery->payload, "kind"),
                     .as_of_ms = response->date_ms ? response->date_ms : clock_utc_ms(&delivery->host->clock)};
    int64_t faults = 0;
    EACH_ITEM (object, objects) {
        report.object = *object;
        faults += !apply(delivery->host, report);
    }
    const char *next = value_bool(body, "has_more") ? value_text(report.object, "id") : NULL;
    outbox_finish(delivery,
                  V_MAP({"as_of_ms", v_int(report.as_of_ms)}, {"next", v_text(next)}, {"faults", v_int(faults)}));
}

static void send_request(Delivery *delivery)
{
    FetchRequest request =
        stripe_request(&delivery->arena, products_stripe_url(&delivery->arena, delivery->host->version),
                       value_text(delivery->payload, "path"));
    outbox_fetch(delivery, &request, conclude);
}

Status lookups_carry(Call *call)
{
    Status keys = stripe_keys(call->arena, &(StripeKeys){NULL});
    if (keys.error)
        return outbox_decline(call, V_MAP({"failure", v_text(keys.error->message)}));
    return outbox_deliver(call, arg(call, "payload"), send_request);
}

Status lookups_ended(Call *call)
{
    return problems_note(call, "lookup", lookups_failure(arg(call, "result")));
}
