/* The shop: items for real money. orders.h keeps the books, checkout.h and webhook.h deal with Stripe, and this file
 * has what scripts and clients may read. */
#include "game/shop/admin.h"
#include "game/shop/checkout.h"
#include "game/shop/products.h"
#include "game/shop/state.h"
#include "game/shop/stripe.h"
#include "game/shop/webhook.h"
#include "session/accounts.h"
#include "session/locales.h"

enum { MAX_LISTED_ORDERS = 50 };

static Status list_offers(Call *call, const char *player, Value *offers)
{
    Value config = products_config(call->version);
    *offers = V_EMPTY_LIST;
    EACH_ITEM (product, checkout_require_open(call).error ? V_NULL : value_get(config, "products")) {
        if (!products_can_sell(call->version, *product))
            continue;
        Status room = checkout_require_room(call, player, *product);
        if (room.error && !room.error->refusal)
            return room;
        Value offer = value_copy(call->arena, *product);
        value_set(call->arena, &offer, "name",
                  products_name(call->arena, value_text(*product, "id"), value_get(*product, "name")));
        value_add(call->arena, &offer, "currency", value_get(config, "currency"));
        value_add(call->arena, &offer, "decimals", value_get(config, "decimals"));
        value_add(call->arena, &offer, "refusal", v_text(room.error ? room.error->code : NULL));
        value_push(call->arena, offers, offer);
    }
    return OK;
}

static Status show(Call *call)
{
    Value offers, shown = V_EMPTY_LIST;
    TRY(list_offers(call, call->player, &offers));
    EACH_ITEM (offer, offers)
        value_push(call->arena, &shown, translate_fields(call->arena, call->version, call_locale(call), *offer));
    return call_return(call, V_MAP({"provider", v_text(products_provider(call->version))}, {"offers", shown}));
}

static Status lua_provider(Call *call)
{
    return call_return(call, v_text(products_provider(call->version)));
}

static Status lua_offers(Call *call)
{
    const char *player;
    TRY(player_argument(call, "self", &player));
    return list_offers(call, player, &call->result);
}

static Status lua_orders(Call *call)
{
    const char *player;
    Order *orders;
    size_t count;
    TRY(player_argument(call, "self", &player));
    TRY(orders_list(call, player, NULL, MAX_LISTED_ORDERS, &orders, &count));
    call->result = V_EMPTY_LIST;
    for (size_t i = 0; i < count; i++) {
        Value view;
        TRY(orders_view(call, &orders[i], &view));
        value_push(call->arena, &call->result, view);
    }
    return OK;
}

static Status adopt(Call *call)
{
    Status keys = stripe_keys(call->arena, &(StripeKeys){NULL});
    if (keys.error && text_equal(products_provider(call->version), BY_STRIPE))
        version_warn(call->version, "the shop stays closed: %s", keys.error->message);
    return OK;
}

static void stop(Host *host)
{
    limiter_free(&shop_of(host)->checkouts);
}

const System SHOP_SYSTEM = {
    "shop",
    "[The shop](shop.md) has the rules. To forbid a purchase, use `gm.before` on `shop.buy`. Nothing can refuse a "
    "payment that has been made.",
    .commands = COMMAND_LISTS(CHECKOUT_COMMANDS, SHOP_ADMIN_COMMANDS,
                              (const Command[]){{"shop.show", "What the player can buy.", show, NULL,
                                                 "`provider` and `offers`", .transient = true},
                                                {NULL}}),
    .functions =
        FUNCTIONS({"shop.provider", "Who takes payments, or `nil` when the shop is off.", lua_provider, PHASE_ANY, NULL,
                   "\"stripe\"|\"test\"|nil"},
                  {"Player:offers", "What is on sale. With the shop closed, nothing is.", lua_offers, PHASE_READ,
                   FIELDS(SELF("Player")), "Offer[]"},
                  {"Player:orders", "Their newest 50.", lua_orders, PHASE_READ, FIELDS(SELF("Player")), "Order[]"}),
    .events = ORDER_EVENTS,
    .forget_player = checkout_require_none,
    .timers = TIMERS({CHECKOUT_CARRIER, checkout_carry, .carrier = true}, {CHECKOUT_REPLY, checkout_opened}),
    .classes =
        CLASSES({"Offer", "A product that is on sale.",
                 FIELDS({"id", SCHEMA_NAME}, {"name", SCHEMA_WORDS}, {"item", SCHEMA_NAME}, {"count", SCHEMA_INT},
                        {"price", SCHEMA_INT, "In minor units."}, {"currency", SCHEMA_NAME}, {"decimals", SCHEMA_INT},
                        {"refusal", SCHEMA_CHOICE, "Why this player cannot buy it now.",
                         .choices = NAMES("already_owned", "payment_pending"), .optional = true})},
                {"Order", "One purchase, on the terms of when it began.", ORDER_FIELDS}),
    .routes = ROUTES({WEBHOOK_PATH, "POST", webhook_serve, HTTP_MAX_BODY_BYTES}),
    .tables = TABLES(&ORDERS, &ORDER_LISTS, &ORDER_RECEIPTS, &ORDER_PAYMENTS),
    .audit = orders_audit,
    .config = &SHOP_CONFIG,
    .link = products_link,
    .adopt = adopt,
    .state_size = sizeof(Shop),
    .stop = stop,
};
