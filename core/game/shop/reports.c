#include "game/shop/reports.h"

#include "game/shop/lookups.h"
#include "game/shop/matching.h"
#include "game/shop/payment.h"

static bool has_failed(const Report *report)
{
    const char *status = value_text(value_get(report->object, "payment_intent"), "status");
    return text_equal(report->event, "checkout.session.async_payment_failed") ||
           text_equal(status, "requires_payment_method") || text_equal(status, "canceled");
}

static OrderStage stage_of(const Report *report, const Checkout *checkout)
{
    const char *status = value_text(report->object, "status"), *paid = value_text(report->object, "payment_status");
    if (text_equal(status, "expired") || text_equal(report->event, "checkout.session.expired"))
        return ORDER_EXPIRED;
    if (!text_equal(status, "complete"))
        return ORDER_OPEN;
    /* A promotion code can leave nothing to pay. */
    bool is_free = value_has(report->object, "amount_total") && !checkout->charged;
    if (text_equal(paid, "paid") || (text_equal(paid, "no_payment_required") && is_free))
        return ORDER_PAID;
    return has_failed(report) ? ORDER_FAILED : ORDER_PENDING;
}

static Status apply_session(Call *call, const Report *report)
{
    Checkout checkout = stripe_read_checkout(report->object);
    Order order;
    if (!stripe_is_id(checkout.id))
        return refuse(call, "ignored", "it names no session");
    OrderStage stage = stage_of(report, &checkout);
    if (stage == ORDER_PAID)
        return matching_settle(call, &checkout);
    TRY(orders_by_receipt(call, checkout.id, &order));
    if (!order.id)
        return OK;
    if (stage > order.stage)
        TRY(orders_settle(call, &order, stage));
    /* A session whose delayed payment has failed looks just like one that is waiting, until its payment is asked for.
     */
    bool may_have_failed = stage == ORDER_PENDING && order.stage == ORDER_PENDING && !report->event &&
                           value_get(report->object, "payment_intent").type == VALUE_TEXT;
    return may_have_failed ? lookups_fetch_payment(call, checkout.id) : OK;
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
static Status apply_reversal(Call *call, const Report *report)
{
    Value object = report->object, facts;
    const char *payment = value_text(object, "payment_intent"), *id = value_text(object, "id"),
               *status = value_text(object, "status");
    if (!payment || !id)
        return refuse(call, "ignored", "it names no payment");
    TRY(orders_load_facts(call, payment, &facts));
    bool is_news;
    if (report->kind == REPORT_CHARGE)
        is_news = payment_note_total(call->arena, &facts, value_int(object, "amount_refunded"));
    else if (report->kind == REPORT_REFUND)
        is_news = payment_note_refund(call->arena, &facts, id, value_int(object, "amount"), refund_stage(status));
    else
        is_news = payment_note_dispute(call->arena, &facts, id, dispute_stage(status), report->as_of_ms);
    return is_news ? orders_save_facts(call, payment, facts) : OK;
}

Status reports_apply(Call *call, const Report *report)
{
    if (report->kind == REPORT_NONE)
        return OK;
    return report->kind == REPORT_SESSION ? apply_session(call, report) : apply_reversal(call, report);
}
