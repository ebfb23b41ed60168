#include "game/shop/admin.h"

#include "game/shop/orders.h"
#include "game/shop/products.h"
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

static Status grant(Call *call)
{
    const char *player, *receipt = receipt_argument(call);
    Order order;
    TRY(player_find(call, arg_text(call, "player"), &player));
    TRY(player_require_undeleted(call, player));
    TRY(orders_by_receipt(call, receipt, &order));
    if (!text_equal(order.player, player) || !text_equal(order.product, arg_text(call, "product"))) {
        Value product;
        TRY(products_find(call, arg_text(call, "product"), &product));
        TRY(orders_create(call, player, product, ADMIN, &order));
        TRY(orders_bind_receipt(call, &order, receipt));
    }
    bool changed = order.stage != ORDER_PAID;
    TRY(orders_settle(call, &order, ORDER_PAID));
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

// clang-format off
#define RECEIPT "receipt", SCHEMA_LINE, "The other store's id for the purchase.", .max = 200, .numbered = true
// clang-format on

const Command SHOP_ADMIN_COMMANDS[] = {
    {"shop.grant", "Gives a product that was paid for elsewhere, once for each receipt, even with the shop off.", grant,
     FIELDS(PLAYER_FIELD, {"product", SCHEMA_NAME, "Its id."}, {RECEIPT}),
     "`order`, and `changed`, which is false for a repeat", ADMIN},
    {"shop.revoke", "Takes back what a receipt gave, as a refund does.", revoke, FIELDS({RECEIPT}),
     "`order` and `changed`", ADMIN},
    {"shop.orders", "Lists orders, newest first and 50 at a time.", list,
     FIELDS({"player", SCHEMA_LINE, "Only theirs.", .max = 100, .optional = true}, {RECEIPT, .optional = true},
            {"before", SCHEMA_NAME, "The `next` of the page before.", .optional = true}),
     "`orders`, and perhaps `next`", ADMIN, .transient = true},
    {NULL},
};
