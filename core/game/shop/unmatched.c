#include "game/shop/unmatched.h"

#include "game/shop/payment.h"
#include "kernel/time/time.h"
#include "session/accounts.h"

enum { MAX_COUNTED = 1000 };

const Table UNMATCHED = {"shop_unmatched", 1};
const Table DISMISSED = {"shop_dismissed", 1};

Status unmatched_add(Call *call, const Checkout *checkout, const char *reason)
{
    call_log(call, "shop: the payment %s cannot be matched (%s), and waits for an admin: see shop.payments",
             checkout->id, reason);
    return tx_put(call->tx, &UNMATCHED, checkout->id,
                  V_MAP({"reason", v_text(reason)}, {"player", v_text(checkout->player)},
                        {"product", v_text(checkout->product)}, {"payment", v_text(checkout->payment)},
                        {"charged", v_int(checkout->charged)},
                        {"currency", v_text(checkout->currency ? checkout->currency : "")},
                        {"created_ms", v_int(checkout->created_ms)}));
}

static Status load(Call *call, const char *receipt, Value *row)
{
    *row = V_NULL;
    if (!stripe_is_id(receipt))
        return OK;
    TRY(tx_get(call->tx, &UNMATCHED, receipt, row));
    return row->type == VALUE_NULL ? tx_get(call->tx, &DISMISSED, receipt, row) : OK;
}

Status unmatched_has_seen(Call *call, const char *receipt, bool *seen)
{
    Value row;
    TRY(load(call, receipt, &row));
    *seen = row.type != VALUE_NULL;
    return OK;
}

Status unmatched_resolve(Call *call, const char **receipt)
{
    Scan scan = {&UNMATCHED};
    while (scan_next(call->tx, &scan))
        if (text_equal(value_text(scan.value, "payment"), *receipt))
            *receipt = scan.key;
    return scan.status;
}

Status unmatched_take(Call *call, const char *receipt, const char *player, const char *product, Checkout *checkout)
{
    Value row;
    Order order;
    *checkout = (Checkout){NULL};
    TRY(load(call, receipt, &row));
    if (row.type == VALUE_NULL)
        return OK;
    *checkout = (Checkout){.id = receipt,
                           .payment = value_text(row, "payment"),
                           .currency = value_text(row, "currency"),
                           .charged = value_int(row, "charged")};
    TRY(tx_delete(call->tx, &UNMATCHED, receipt));
    TRY(tx_delete(call->tx, &DISMISSED, receipt));
    TRY(orders_by_receipt(call, receipt, &order));
    if (!order.id || order.stage == ORDER_PAID ||
        (text_equal(order.player, player) && text_equal(order.product, product)))
        return OK;
    TRY(orders_release_receipt(call, &order));
    return orders_settle(call, &order, ORDER_FAILED);
}

Status unmatched_dismiss(Call *call, const char *receipt, bool *changed)
{
    Value row = V_NULL;
    Order order;
    if (stripe_is_id(receipt))
        TRY(tx_get(call->tx, &UNMATCHED, receipt, &row));
    *changed = row.type != VALUE_NULL;
    if (!*changed)
        return OK;
    TRY(tx_delete(call->tx, &UNMATCHED, receipt));
    TRY(tx_put(call->tx, &DISMISSED, receipt, row));
    TRY(orders_by_receipt(call, receipt, &order));
    return order.id ? orders_settle(call, &order, ORDER_FAILED) : OK;
}

static Status view(Call *call, const char *receipt, Value row, Value *payment)
{
    Value facts, player = V_NULL;
    TRY(orders_load_facts(call, value_text(row, "payment"), &facts));
    Status found = value_text(row, "player") ? player_object(call, value_text(row, "player"), &player) : OK;
    if (found.error && !found.error->refusal)
        return found;
    *payment = value_object(
        call->arena, "UnmatchedPayment",
        V_MAP({"receipt", v_text(receipt)}, {"reason", value_get(row, "reason")}, {"player", player},
              {"product", value_get(row, "product")}, {"payment", value_get(row, "payment")},
              {"created_at", time_to_script(value_int(row, "created_ms"))}, {"charged", value_get(row, "charged")},
              {"currency", value_get(row, "currency")},
              {"decimals", v_int(currency_units(value_text(row, "currency")).decimals)},
              {"refunded", v_int(payment_refunded(facts))}, {"disputed", v_bool(payment_is_disputed(facts))}));
    return OK;
}

Status unmatched_list(Call *call, const char *player, size_t most, Value *payments)
{
    Scan scan = {&UNMATCHED};
    for (*payments = V_EMPTY_LIST; payments->count < most && scan_next(call->tx, &scan);) {
        Value payment;
        if (player && !text_equal(player, value_text(scan.value, "player")))
            continue;
        TRY(view(call, scan.key, scan.value, &payment));
        value_push(call->arena, payments, payment);
    }
    return scan.status;
}

Status unmatched_count(Tx *tx, int64_t *count)
{
    Scan scan = {&UNMATCHED};
    for (*count = 0; *count < MAX_COUNTED && scan_next(tx, &scan);)
        ++*count;
    return scan.status;
}

const Schema UNMATCHED_FIELDS[] = {
    {"receipt", SCHEMA_TEXT, "The id of Stripe's session."},
    {"reason", SCHEMA_CHOICE, "[What each means](shop.md#payments-that-wait-for-an-admin).",
     .choices = NAMES("unknown_player", "account_deleted", "unknown_product", "other_price", "other_session",
                      "other_address", "granted_by_hand")},
    {"player", SCHEMA_OBJECT, "Who paid, if this server knows them.", .type_name = "Player", .optional = true},
    {"product", SCHEMA_TEXT, .optional = true},
    {"payment", SCHEMA_TEXT, "The id to search for in Stripe's dashboard.", .optional = true},
    {"created_at", SCHEMA_NUMBER},
    {"charged", SCHEMA_INT, "In minor units."},
    {"currency", SCHEMA_TEXT},
    {"decimals", SCHEMA_INT},
    {"refunded", SCHEMA_INT, "Of what was charged."},
    {"disputed", SCHEMA_BOOL},
    {NULL},
};
