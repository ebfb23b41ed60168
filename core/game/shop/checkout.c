#include "game/shop/checkout.h"

#include "base/log.h"
#include "features/items/items.h"
#include "game/shop/products.h"
#include "game/shop/state.h"
#include "game/shop/stripe.h"
#include "kernel/time/outbox.h"
#include "session/accounts.h"
#include "session/deferred.h"
#include "session/locales.h"

#include <time.h>

enum { RECENT_ORDERS = 50, MAX_ATTEMPTS = 3 };

static const Rate CHECKOUTS = {1.0 / 60, 20};

Status checkout_require_open(Call *call)
{
    const char *provider = products_provider(call->version);
    if (!provider || (text_equal(provider, BY_STRIPE) && stripe_keys(call->arena, &(StripeKeys){NULL}).error))
        return refuse(call, "shop_closed", "The shop is closed.");
    return OK;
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
    TRY(orders_list(call, call->player, NULL, RECENT_ORDERS, &orders, &count));
    for (size_t i = 0; i < count; i++)
        if (orders[i].stage == ORDER_PENDING || can_be_paid(call, &orders[i]))
            return refuse(call, "still_paying", "You have a checkout open. It closes within an hour.");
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
    const char *ticket, *home = products_url(call->arena, call->version, "public_url");
    Value name = products_name(call->arena, order->product, v_text(order->name));
    const char *form =
        stripe_session_form(call->arena, order, translate(call->arena, call->version, call_locale(call), name),
                            arena_format(call->arena, "%s/", home), time(NULL));
    TRY(deferred_begin(call, TICKET_SURVIVES_RESTART, &ticket));
    return outbox_post(call, (Parcel){CHECKOUT_CARRIER, V_MAP({"order", v_text(order->id)}, {"form", v_text(form)}),
                                      CHECKOUT_REPLY, V_MAP({"order", v_text(order->id)}, {"ticket", v_text(ticket)})});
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
    TRY(checkout_require_open(call));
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
    if (!text_equal(products_provider(call->version), BY_TEST))
        return refuse(call, "not_dev", "The test checkout needs serve --dev, and a shop that takes no real payments.");
    TRY(orders_load(call, arg_text(call, "order"), &order));
    if (!order.id || !text_equal(order.player, call->player) || !text_equal(order.provider, BY_TEST))
        return refuse(call, "no_such_order", "You have no such order.");
    return orders_settle(call, &order, ORDER_PAID);
}

static void conclude(Delivery *delivery, const FetchResponse *response)
{
    bool retry;
    Value result = stripe_read_session(&delivery->arena, response, &retry);
    if (retry && delivery->attempt < MAX_ATTEMPTS)
        outbox_retry(delivery, result, 0);
    else
        outbox_finish(delivery, result);
}

static void send_request(Delivery *delivery)
{
    Value payload = delivery->payload;
    StripeKeys keys;
    MUST(stripe_keys(&delivery->arena, &keys));
    FetchRequest request = stripe_session_request(&delivery->arena, keys,
                                                  products_url(&delivery->arena, delivery->host->version, "stripe_url"),
                                                  value_text(payload, "order"), value_text(payload, "form"));
    outbox_fetch(delivery, &request, conclude);
}

Status checkout_carry(Call *call)
{
    if (!text_equal(products_provider(call->version), BY_STRIPE) || checkout_require_open(call).error)
        return outbox_decline(call, V_MAP({"failure", v_text("the shop has closed")}));
    return outbox_deliver(call, arg(call, "payload"), send_request);
}

Status checkout_opened(Call *call)
{
    Value result = arg(call, "result"), data = arg(call, "data");
    const char *session = value_text(result, "session"), *failure = value_text(result, "failure");
    Order order;
    TRY(orders_load(call, value_text(data, "order"), &order));
    Status bound = session ? orders_bind_receipt(call, &order, session)
                           : refusal(call->arena, "no_session", "%s", failure ? failure : "no attempt ended");
    if (bound.error && !bound.error->refusal)
        return bound;
    if (bound.error)
        log_error("shop: order %s has no checkout: %s", order.id, bound.error->message);
    order.url = value_text(result, "url");
    TRY(orders_settle(call, &order, bound.error ? ORDER_FAILED : ORDER_OPEN));
    Status refused = refuse(call, "checkout_failed", "The checkout could not be opened, and nothing was charged.");
    return deferred_settle(call, value_text(data, "ticket"), bound.error ? refused : OK,
                           reply_for(call->arena, &order));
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
