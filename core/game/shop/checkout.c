#include "game/shop/checkout.h"

#include "features/items/items.h"
#include "game/shop/lookups.h"
#include "game/shop/problems.h"
#include "game/shop/products.h"
#include "game/shop/state.h"
#include "game/shop/stripe.h"
#include "kernel/time/outbox.h"
#include "session/accounts.h"
#include "session/deferred.h"
#include "session/locales.h"
#include "session/session.h"

#include <time.h>

enum { RECENT_ORDERS = 50 };

static const Rate CHECKOUTS = {1.0 / 60, 20}, RETURNS = {1.0 / 600, 5};

static bool is_stripe_ready(Call *call)
{
    return text_equal(products_provider(call->version), BY_STRIPE) &&
           !stripe_keys(call->arena, &(StripeKeys){NULL}).error;
}

static bool may_pretend(Call *call, const char *player)
{
    return text_equal(products_provider(call->version), BY_TEST) &&
           session_is_developer(session_of(call->host, player));
}

Status checkout_require_open(Call *call, const char *player)
{
    return is_stripe_ready(call) || may_pretend(call, player) ? OK : refuse(call, "shop_closed", "The shop is closed.");
}

Status checkout_require_room(Call *call, const char *player, Value product)
{
    const char *item = value_text(product, "item");
    int64_t room;
    Order *orders;
    size_t count;
    TRY(item_room(call, player, item, &room));
    if (room < value_int(product, "count"))
        return refuse(call, "already_owned", "You have as much of that as you can hold.");
    TRY(orders_list(call, player, NULL, RECENT_ORDERS, &orders, &count));
    for (size_t i = 0; i < count && room > 0; i++)
        room -= orders[i].stage == ORDER_PENDING && text_equal(orders[i].item, item) ? orders[i].count : 0;
    if (room < value_int(product, "count"))
        return refuse(call, "payment_pending", "Your payment for that is still on its way.");
    return OK;
}

static bool is_live(Call *call)
{
    StripeKeys keys;
    return text_equal(products_provider(call->version), BY_STRIPE) && !stripe_keys(call->arena, &keys).error &&
           keys.live;
}

static bool can_be_paid(Call *call, const Order *order)
{
    return order->stage <= ORDER_OPEN && call->now_ms - order->created_ms < STRIPE_SESSION_SECONDS * SECOND_MS &&
           text_equal(order->provider, products_provider(call->version)) && order->live == is_live(call);
}

Status checkout_require_none(Call *call)
{
    Order *orders;
    size_t count;
    bool is_deleted_already = !arg_text(call, "name");
    if (is_deleted_already)
        return OK;
    TRY(orders_list(call, call->player, NULL, RECENT_ORDERS, &orders, &count));
    for (size_t i = 0; i < count; i++) {
        if (orders[i].stage == ORDER_PENDING)
            return refuse(call, "payment_unsettled",
                          "A payment of yours is still on its way. Try again once it has ended.");
        if (can_be_paid(call, &orders[i]))
            return refuse(call, "still_paying", "You have a checkout open. It closes within an hour.");
    }
    return OK;
}

static bool has_terms(Call *call, const Order *order, Value product)
{
    return text_equal(order->product, value_text(product, "id")) && order->price == value_int(product, "price") &&
           order->count == value_int(product, "count") &&
           text_equal(order->currency, value_text(products_config(call->version), "currency"));
}

/* Asking twice leads to the same checkout, which can be paid only once. After a change of terms there is a second one
 * only if they could hold what both would give. */
static Status find_unpaid(Call *call, Value product, Order *order)
{
    const char *item = value_text(product, "item");
    Order *orders;
    size_t count;
    int64_t room;
    TRY(item_room(call, call->player, item, &room));
    TRY(orders_list(call, call->player, NULL, RECENT_ORDERS, &orders, &count));
    *order = (Order){NULL};
    for (const Order *other = orders; other < orders + count && !order->id; other++) {
        if (!can_be_paid(call, other) || !text_equal(other->item, item))
            continue;
        room -= other->count;
        *order = has_terms(call, other, product) ? *other : *order;
    }
    if (!order->id && room < value_int(product, "count"))
        return refuse(call, "checkout_open", "You have a checkout open for that. It is among your purchases.");
    return OK;
}

static Value reply_for(Arena *arena, const Order *order)
{
    return value_copy(arena, V_MAP({"order", v_text(order->id)}, {"url", v_text(order->url)},
                                   {"test", v_bool(text_equal(order->provider, BY_TEST))}));
}

static Status ask_stripe(Call *call, const Order *order)
{
    const char *ticket;
    Value name = products_name(call->arena, order->product, v_text(order->name));
    const char *form = stripe_session_form(call->arena, products_config(call->version), order,
                                           translate(call->arena, call->version, call_locale(call), name),
                                           products_return_url(call->arena, call->version), time(NULL));
    TRY(deferred_begin(call, TICKET_SURVIVES_RESTART, &ticket));
    return outbox_post(call, (Parcel){.carrier = CHECKOUT_CARRIER,
                                      .payload = V_MAP({"order", v_text(order->id)}, {"form", v_text(form)}),
                                      .reply = CHECKOUT_REPLY,
                                      .data = V_MAP({"order", v_text(order->id)}, {"ticket", v_text(ticket)})});
}

static Status tell_asked(Call *call, const Order *order)
{
    return player_emit(call, "shop.checkout_asked", call->player, V_MAP({"order", v_text(order->id)}));
}

static Status open_checkout(Call *call, Value product, Order *order)
{
    const char *provider = products_provider(call->version);
    if (!limiter_take(&shop_of(call->host)->checkouts, call->player, CHECKOUTS, clock_steady_ms(&call->host->clock)))
        return refuse(call, "buying_too_fast", "Wait a minute before starting another purchase.");
    TRY(orders_create(call, call->player, product, provider, order));
    order->live = is_live(call);
    if (text_equal(provider, BY_STRIPE)) {
        TRY(ask_stripe(call, order));
        return orders_settle(call, order, ORDER_OPENING);
    }
    TRY(orders_bind_receipt(call, order, arena_format(call->arena, "test-%s", order->id)));
    return orders_settle(call, order, ORDER_OPEN);
}

static Status buy(Call *call)
{
    Value product;
    Order order;
    TRY(checkout_require_open(call, call->player));
    TRY(products_find(call, arg_text(call, "product"), &product));
    if (!products_can_sell(call->version, product))
        return refuse(call, "not_offered", "That is not on sale.");
    if (value_has(call->args, "price") && arg_int(call, "price") != value_int(product, "price"))
        return refuse(call, "price_changed", "The price has changed. Look again before you buy.");
    TRY(checkout_require_room(call, call->player, product));
    TRY(find_unpaid(call, product, &order));
    if (order.id && order.stage == ORDER_OPENING)
        return refuse(call, "checkout_opening", "Your checkout is still being prepared.");
    if (!order.id)
        TRY(open_checkout(call, product, &order));
    TRY(tell_asked(call, &order));
    return call_return(call, reply_for(call->arena, &order));
}

static Status pay_for_test(Call *call)
{
    Order order;
    if (!may_pretend(call, call->player))
        return refuse(call, "not_dev", "The test checkout needs serve --dev, and a shop that takes no real payments.");
    TRY(orders_load(call, arg_text(call, "order"), &order));
    if (!order.id || !text_equal(order.player, call->player) || !text_equal(order.provider, BY_TEST))
        return refuse(call, "no_such_order", "You have no such order.");
    return orders_settle(call, &order, ORDER_PAID);
}

static void conclude(Delivery *delivery, const FetchResponse *response)
{
    Value opened = stripe_read_session(&delivery->arena, response);
    if (opened.type == VALUE_NULL)
        stripe_give_up_or_retry(delivery, response);
    else
        outbox_finish(delivery, opened);
}

static void send_request(Delivery *delivery)
{
    Arena *arena = &delivery->arena;
    FetchRequest request =
        stripe_post(arena, products_stripe_url(arena, delivery->host->version), lookups_path(REPORT_SESSION),
                    value_text(delivery->payload, "form"), value_text(delivery->payload, "order"));
    outbox_fetch(delivery, &request, conclude);
}

Status checkout_carry(Call *call)
{
    if (!is_stripe_ready(call))
        return outbox_decline(call, V_MAP({"failure", v_text("the shop closed before a checkout could be opened")}));
    return outbox_deliver(call, arg(call, "payload"), send_request);
}

/* After a restore this may come second to the news that the order was paid. */
Status checkout_opened(Call *call)
{
    Value result = arg(call, "result"), data = arg(call, "data");
    const char *session = value_text(result, "session"), *failure = lookups_failure(result);
    Order order;
    TRY(orders_load(call, value_text(data, "order"), &order));
    Status bound = session && !order.receipt ? orders_bind_receipt(call, &order, session) : OK;
    if (bound.error && !bound.error->refusal)
        return bound;
    failure = bound.error ? bound.error->message : failure;
    TRY(problems_note(call, "checkout", failure));
    order.url = value_text(result, "url");
    TRY(orders_settle(call, &order, failure ? ORDER_FAILED : ORDER_OPEN));
    Status refused = refuse(call, "checkout_failed", "The checkout could not be opened, and nothing was charged.");
    return deferred_settle(call, value_text(data, "ticket"), failure ? refused : OK, reply_for(call->arena, &order));
}

Status checkout_player_joined(Call *call)
{
    const char *player = value_text(arg(call, "player"), "id");
    Order *orders;
    size_t count;
    if (!is_stripe_ready(call))
        return OK;
    TRY(orders_list(call, player, NULL, RECENT_ORDERS, &orders, &count));
    for (const Order *order = orders; order < orders + count; order++)
        if (can_be_paid(call, order) && stripe_is_id(order->receipt) &&
            limiter_take(&shop_of(call->host)->returns, player, RETURNS, clock_steady_ms(&call->host->clock)))
            TRY(lookups_fetch(call, REPORT_SESSION, order->receipt));
    return OK;
}

const Command CHECKOUT_COMMANDS[] = {
    {"shop.buy",
     "Opens a checkout, or finds the one that is open for that product. It gives nothing until that is paid.", buy,
     FIELDS({"product", SCHEMA_NAME, "Its id."}, {"price", SCHEMA_INT, "As the player saw it.", .optional = true}),
     "`order`, and the `url` to pay at or else `test`"},
    {"shop.test_pay", "Pays an order in the test checkout, with no money.", pay_for_test,
     FIELDS({"order", SCHEMA_NAME, "Its id."})},
    {NULL},
};
