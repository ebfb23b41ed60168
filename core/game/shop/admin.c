#include "game/shop/admin.h"

#include "game/shop/problems.h"
#include "game/shop/products.h"
#include "game/shop/reconcile.h"
#include "game/shop/unmatched.h"
#include "kernel/time/time.h"
#include "session/accounts.h"
#include "session/locales.h"

enum { PAGE_SIZE = 50 };

/* A space that came along with a paste must not make a second receipt. */
static const char *receipt_argument(Call *call)
{
    const char *typed = arg_text(call, "receipt");
    char *receipt = arena_text(call->arena, typed + strspn(typed, " "));
    while (text_ends(receipt, " "))
        receipt[strlen(receipt) - 1] = '\0';
    return receipt;
}

static Status show(Call *call, const Order *order, Value *shown)
{
    TRY(orders_view(call, order, shown));
    *shown = translate_fields(call->arena, call->version, call_locale(call), *shown);
    return OK;
}

static Status reply_with(Call *call, const Order *order, bool changed)
{
    Value shown;
    TRY(show(call, order, &shown));
    return call_return(call, V_MAP({"changed", v_bool(changed)}, {"order", shown}));
}

static Status pay_with(Call *call, Order *order, const Checkout *checkout)
{
    if (!text_equal(order->currency, checkout->currency)) {
        order->currency = checkout->currency;
        order->decimals = currency_units(checkout->currency).decimals;
        order->price = MAX(checkout->charged, 1);
    }
    return orders_pay(call, order, checkout->payment, checkout->charged);
}

static Status grant(Call *call)
{
    const char *player, *receipt = receipt_argument(call);
    Order order;
    Checkout unmatched;
    TRY(player_find(call, arg_text(call, "player"), &player));
    TRY(player_require_undeleted(call, player));
    TRY(unmatched_resolve(call, &receipt));
    TRY(unmatched_take(call, receipt, player, arg_text(call, "product"), &unmatched));
    TRY(orders_by_receipt(call, receipt, &order));
    if (!text_equal(order.player, player) || !text_equal(order.product, arg_text(call, "product"))) {
        Value product;
        TRY(products_find(call, arg_text(call, "product"), &product));
        TRY(orders_create(call, player, product, ADMIN, &order));
        TRY(orders_bind_receipt(call, &order, receipt));
    }
    bool changed = order.stage != ORDER_PAID;
    TRY(unmatched.id ? pay_with(call, &order, &unmatched) : orders_settle(call, &order, ORDER_PAID));
    return reply_with(call, &order, changed);
}

static Status revoke(Call *call)
{
    Order order;
    TRY(orders_by_receipt(call, receipt_argument(call), &order));
    if (order.stage != ORDER_PAID)
        return refuse(call, "no_such_order", "Nothing was granted for that receipt.");
    bool changed = !order.revoked;
    order.revoked = true;
    TRY(orders_settle(call, &order, ORDER_PAID));
    return reply_with(call, &order, changed);
}

static Status list(Call *call)
{
    const char *player = NULL;
    Order *orders = &(Order){NULL};
    size_t count;
    Value all = V_EMPTY_LIST;
    if (arg_text(call, "player"))
        TRY(player_find(call, arg_text(call, "player"), &player));
    if (arg_text(call, "receipt")) {
        TRY(orders_by_receipt(call, receipt_argument(call), orders));
        count = orders->id != NULL;
    } else {
        TRY(orders_list(call, player, arg_text(call, "before"), PAGE_SIZE, &orders, &count));
    }
    for (size_t i = 0; i < count; i++) {
        Value shown;
        TRY(show(call, &orders[i], &shown));
        value_push(call->arena, &all, shown);
    }
    return call_return(call,
                       V_MAP({"orders", all}, {"next", v_text(count == PAGE_SIZE ? orders[count - 1].id : NULL)}));
}

static Status show_payments(Call *call)
{
    Value unmatched, problems;
    int64_t waiting, finished_ms;
    bool running;
    TRY(unmatched_list(call, NULL, (size_t)arg_int(call, "limit"), &unmatched));
    TRY(unmatched_count(call->tx, &waiting));
    TRY(problems_list(call, &problems));
    TRY(reconcile_progress(call, &running, &finished_ms));
    Status keys = stripe_keys(call->arena, &(StripeKeys){NULL});
    if (keys.error && text_equal(products_provider(call->version), BY_STRIPE))
        value_push(call->arena, &problems,
                   value_copy(call->arena, V_MAP({"call", v_text("keys")}, {"reason", v_text(keys.error->message)})));
    return call_return(call, V_MAP({"waiting", v_int(waiting)}, {"unmatched", unmatched}, {"problems", problems},
                                   {"reconciling", v_bool(running && !keys.error)},
                                   {"reconciled_at", finished_ms ? time_to_script(finished_ms) : V_NULL}));
}

static Status dismiss(Call *call)
{
    int64_t dismissed = 0;
    EACH_ITEM (receipt, arg(call, "receipts")) {
        bool changed;
        TRY(unmatched_dismiss(call, receipt->text, &changed));
        dismissed += changed;
    }
    return call_return(call, V_MAP({"dismissed", v_int(dismissed)}));
}

static Status reconcile(Call *call)
{
    bool is_due;
    TRY(reconcile_is_due(call, &is_due));
    return is_due ? reconcile_now(call) : refuse(call, "shop_closed", "The shop is closed.");
}

// clang-format off
#define RECEIPT "receipt", SCHEMA_LINE, "The other store's id for the purchase.", .max = 200, .numbered = true
// clang-format on

const Command SHOP_ADMIN_COMMANDS[] = {
    {"shop.grant",
     "Gives a product, once for each receipt, for a payment that is waiting or was made elsewhere. It works with the "
     "shop off.",
     grant, FIELDS(PLAYER_FIELD, {"product", SCHEMA_NAME, "Its id."}, {RECEIPT}),
     "`order`, and `changed`, which is false for a repeat", ADMIN},
    {"shop.revoke", "Takes back what a receipt gave, as a refund does.", revoke, FIELDS({RECEIPT}),
     "`order` and `changed`", ADMIN},
    {"shop.orders", "Lists orders, newest first and 50 at a time.", list,
     FIELDS({"player", SCHEMA_LINE, "Only theirs.", .max = 100, .optional = true}, {RECEIPT, .optional = true},
            {"before", SCHEMA_NAME, "The `next` of the page before.", .optional = true}),
     "`orders`, and perhaps `next`", ADMIN, .transient = true},
    {"shop.payments", "The payments that wait for an admin, and how calls to Stripe are going.", show_payments,
     FIELDS({"limit", SCHEMA_INT, "The most to list.", 0, PAGE_SIZE, DEFAULT_INT(PAGE_SIZE)}),
     "`waiting`, `unmatched` (a list of `UnmatchedPayment`), `problems`, `reconciling`, `reconciled_at`", ADMIN,
     .transient = true},
    {"shop.dismiss", "Stops payments from waiting, and grants nothing. Refunds are made in Stripe.", dismiss,
     FIELDS({"receipts", SCHEMA_LIST, "Of each.", 1, PAGE_SIZE, .of = OF(SCHEMA_LINE, .max = 200)}),
     "`dismissed`, which is how many had been waiting", ADMIN},
    {"shop.reconcile", "Asks Stripe for whatever was missed, as the server does by itself each hour.", reconcile, NULL,
     NULL, ADMIN},
    {NULL},
};
