/* The session's id is the receipt, and a receipt belongs to one order for good. That is what makes a grant happen once,
 * however often Stripe reports the payment.
 *
 * A restore can take the order away, so each session also carries its order's id, player and terms, from which the
 * order is made again. Only the holder of the secret key can write those. But several servers may share that key, and
 * one may have begun as a copy of another, so knowing the player does not prove that a session is this server's. Its
 * return address does. */
#include "game/shop/matching.h"

#include "features/items/items.h"
#include "game/shop/payment.h"
#include "game/shop/products.h"
#include "game/shop/unmatched.h"
#include "session/accounts.h"

enum { RECENT_ORDERS = 50 };

#define doubt(call, reason) refusal((call)->arena, reason, "the payment cannot be matched")

/* An admin may have granted it under either of Stripe's ids. Until a session is reported as paid, nothing here ties it
 * to its payment's id, so a grant under that id is a second order. It takes the place of the player's own,
 * which expires: if it failed, they would be told that their payment had not gone through. */
static Status find_by_receipt(Call *call, const Checkout *checkout, Order *order)
{
    Order by_payment = {NULL};
    TRY(orders_by_receipt(call, checkout->id, order));
    if (checkout->payment && order->stage != ORDER_PAID)
        TRY(orders_by_receipt(call, checkout->payment, &by_payment));
    if (!by_payment.id)
        return OK;
    if (order->id && order->stage < ORDER_EXPIRED)
        TRY(orders_settle(call, order, ORDER_EXPIRED));
    *order = by_payment;
    return OK;
}

static Status check_origin(Call *call, const Checkout *checkout)
{
    if (!checkout->order || !text_is_name(checkout->order) || !checkout->player || !checkout->product)
        return doubt(call, "foreign");
    if (text_equal(checkout->return_url, products_return_url(call->arena, call->version)))
        return OK;
    Status known = account_load(call, checkout->player, &(Account){NULL});
    if (known.error && !known.error->refusal)
        return known;
    return doubt(call, known.error ? "foreign" : "other_address");
}

/* A session that does not say what it gives is taken to give what its product does today, if the price is today's. */
static Status rebuild_order(Call *call, const Checkout *checkout, Order *order)
{
    Value product = products_lookup(call->version, checkout->product);
    bool has_terms = checkout->item && checkout->count > 0;
    bool has_price = value_int(product, "price") == checkout->price &&
                     text_equal(checkout->currency, value_text(products_config(call->version), "currency"));
    const char *item = has_terms ? checkout->item : value_text(product, "item");
    if (!(has_terms || has_price) || !item || !version_find(call->version, "item", item) ||
        item_unique_kind(call->version, item) || !text_is_name(checkout->product) || !checkout->currency ||
        checkout->price < 1 || checkout->count > LEDGER_MAX)
        return doubt(call, "unknown_product");
    *order = (Order){.id = checkout->order,
                     .player = checkout->player,
                     .provider = BY_STRIPE,
                     .created_ms = checkout->created_ms,
                     .product = checkout->product,
                     .name = value_has(product, "name") ? value_text(product, "name") : checkout->product,
                     .item = item,
                     .currency = checkout->currency,
                     .count = has_terms ? checkout->count : value_int(product, "count"),
                     .price = checkout->price,
                     .decimals = currency_units(checkout->currency).decimals,
                     .live = checkout->live};
    return OK;
}

static Status find_or_rebuild(Call *call, const Checkout *checkout, Order *order)
{
    TRY(orders_load(call, checkout->order, order));
    if (!order->id) {
        TRY(check_origin(call, checkout));
        return rebuild_order(call, checkout, order);
    }
    /* An order has no receipt if Stripe's answer was lost, or a backup was made while it was awaited. */
    bool is_its_session =
        !order->receipt && text_equal(order->provider, BY_STRIPE) && text_equal(order->player, checkout->player);
    return is_its_session ? OK : doubt(call, "other_session");
}

static Status check_player(Call *call, const char *player)
{
    Account account;
    Status status = account_load(call, player, &account);
    if (status.error)
        return status.error->refusal ? doubt(call, "unknown_player") : status;
    return account.deleted ? doubt(call, "account_deleted") : OK;
}

/* An admin who made good a missing purchase may have made up a receipt for it. */
static Status check_not_granted_by_hand(Call *call, const Checkout *checkout, const Order *order)
{
    Order *others;
    size_t count;
    TRY(orders_list(call, order->player, NULL, RECENT_ORDERS, &others, &count));
    for (const Order *other = others; other < others + count; other++)
        if (text_equal(other->provider, ADMIN) && text_equal(other->product, order->product) && !other->revoked &&
            other->created_ms >= checkout->created_ms && !text_starts(other->receipt, "cs_") &&
            !text_starts(other->receipt, "pi_"))
            return doubt(call, "granted_by_hand");
    return OK;
}

/* A refusal's code is the doubt. Tax and promotion codes change what was charged, so it is the price that must agree.
 */
static Status match(Call *call, const Checkout *checkout, Order *order)
{
    if (!order->id)
        TRY(find_or_rebuild(call, checkout, order));
    if (checkout->price != order->price || !text_equal(checkout->currency, order->currency))
        return doubt(call, "other_price");
    TRY(check_player(call, order->player));
    return check_not_granted_by_hand(call, checkout, order);
}

static Status hold(Call *call, const Checkout *checkout, const char *reason)
{
    Value facts;
    Order order;
    TRY(orders_load_facts(call, checkout->payment, &facts));
    bool is_refunded = checkout->charged && payment_refunded(facts) >= checkout->charged;
    TRY(orders_by_receipt(call, checkout->id, &order));
    if (order.id)
        TRY(orders_settle(call, &order, is_refunded ? ORDER_FAILED : ORDER_PENDING));
    return is_refunded ? OK : unmatched_add(call, checkout, reason);
}

Status matching_settle(Call *call, const Checkout *checkout)
{
    Order order;
    bool is_with_admins;
    TRY(unmatched_has_seen(call, checkout->id, &is_with_admins));
    TRY(find_by_receipt(call, checkout, &order));
    if (order.stage == ORDER_PAID)
        return order.payment || !checkout->payment ? OK
                                                   : orders_pay(call, &order, checkout->payment, checkout->charged);
    if (is_with_admins)
        return OK;
    Status status = match(call, checkout, &order);
    if (status_is(status, "foreign"))
        return OK;
    if (status.error)
        return status.error->refusal ? hold(call, checkout, status.error->code) : status;
    TRY(orders_insert(call, &order));
    TRY(orders_bind_receipt(call, &order, checkout->id));
    return orders_pay(call, &order, checkout->payment, checkout->charged);
}
