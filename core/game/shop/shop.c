/* The shop: items for real money. orders.h keeps the books, checkout.h opens Stripe's checkouts, webhook.h and
 * reconcile.h learn what became of them, and this file has what scripts and clients may read. */
#include "game/shop/admin.h"
#include "game/shop/checkout.h"
#include "game/shop/examine.h"
#include "game/shop/lookups.h"
#include "game/shop/problems.h"
#include "game/shop/products.h"
#include "game/shop/reconcile.h"
#include "game/shop/state.h"
#include "game/shop/unmatched.h"
#include "game/shop/webhook.h"
#include "session/accounts.h"
#include "session/export.h"
#include "session/locales.h"

enum { MAX_LISTED_ORDERS = 50 };

static Status list_offers(Call *call, const char *player, Value *offers)
{
    Value config = products_config(call->version);
    bool adds_tax = text_equal(products_provider(call->version), BY_STRIPE) &&
                    !text_equal(value_text(config, "tax"), "off") && !value_bool(config, "tax_included");
    *offers = V_EMPTY_LIST;
    EACH_ITEM (product, checkout_require_open(call, player).error ? V_NULL : value_get(config, "products")) {
        if (!products_can_sell(call->version, *product))
            continue;
        Status room = checkout_require_room(call, player, *product);
        if (room.error && !room.error->refusal)
            return room;
        Value offer = value_copy(call->arena, *product);
        value_set(call->arena, &offer, "name",
                  products_name(call->arena, value_text(*product, "id"), value_get(*product, "name")));
        value_add(call->arena, &offer, "currency", value_get(config, "currency"));
        value_add(call->arena, &offer, "decimals", v_int(products_decimals(call->version)));
        value_add(call->arena, &offer, "plus_tax", v_bool(adds_tax));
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

static Status list_orders(Call *call, const char *player, size_t most, Value *views)
{
    Order *orders;
    size_t count;
    TRY(orders_list(call, player, NULL, most, &orders, &count));
    *views = V_EMPTY_LIST;
    for (size_t i = 0; i < count; i++) {
        Value view;
        TRY(orders_view(call, &orders[i], &view));
        value_push(call->arena, views, view);
    }
    return OK;
}

static Status lua_orders(Call *call)
{
    const char *player;
    TRY(player_argument(call, "self", &player));
    return list_orders(call, player, MAX_LISTED_ORDERS, &call->result);
}

static Status lua_products(Call *call)
{
    call->result = V_EMPTY_LIST;
    EACH_ITEM (product, value_get(products_config(call->version), "products")) {
        Value name = products_name(call->arena, value_text(*product, "id"), value_get(*product, "name"));
        value_push(call->arena, &call->result,
                   value_copy(call->arena, V_MAP({"id", value_get(*product, "id")}, {"name", name})));
    }
    return OK;
}

static Status export_player(Call *call)
{
    Value views, orders = V_EMPTY_LIST, unmatched;
    TRY(list_orders(call, call->player, EXPORT_MAX_ROWS, &views));
    EACH_ITEM (view, views)
        value_push(call->arena, &orders, translate_fields(call->arena, call->version, call_locale(call), *view));
    TRY(unmatched_list(call, call->player, EXPORT_MAX_ROWS, &unmatched));
    return call_add(call, "shop", V_MAP({"orders", orders}, {"unmatched_payments", unmatched}));
}

static Status adopt(Call *call)
{
    bool is_due;
    Status keys = stripe_keys(call->arena, &(StripeKeys){NULL});
    if (keys.error && text_equal(products_provider(call->version), BY_STRIPE))
        version_warn(call->version, "the shop stays closed: %s", keys.error->message);
    TRY(reconcile_is_due(call, &is_due));
    return is_due && shop_of(call->host)->is_serving ? reconcile_keep_going(call) : OK;
}

/* Any start may be the first after a restore. */
static Status reconcile_at_start(Call *call)
{
    bool is_due;
    TRY(reconcile_is_due(call, &is_due));
    return is_due ? reconcile_now(call) : OK;
}

static void serving(Host *host)
{
    shop_of(host)->is_serving = true;
    host_transact(host, RECONCILE_TIMER, reconcile_at_start, NO_CALL_DATA);
}

static void stop(Host *host)
{
    limiter_free(&shop_of(host)->checkouts);
    limiter_free(&shop_of(host)->returns);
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
                  {"shop.products", "Every product in the config, on sale or not.", lua_products, PHASE_ANY, NULL,
                   "{id: string, name: Words}[]"},
                  {"Player:offers", "What is on sale. With the shop closed, nothing is.", lua_offers, PHASE_READ,
                   FIELDS(SELF("Player")), "Offer[]"},
                  {"Player:orders", "Their newest 50.", lua_orders, PHASE_READ, FIELDS(SELF("Player")), "Order[]"}),
    .events = ORDER_EVENTS,
    .forget_player = checkout_require_none,
    .export_player = export_player,
    .examine = shop_examine,
    .listeners = LISTENERS({"player.joined", checkout_player_joined}),
    .timers = TIMERS({CHECKOUT_CARRIER, checkout_carry, .carrier = true}, {CHECKOUT_REPLY, checkout_opened},
                     {LOOKUP_CARRIER, lookups_carry, .carrier = true}, {LOOKUP_REPLY, lookups_ended},
                     {RECONCILE_TIMER, reconcile_begin}, {RECONCILE_REPLY, reconcile_continue}),
    .classes =
        CLASSES({"Offer", "A product that is on sale.",
                 FIELDS({"id", SCHEMA_NAME}, {"name", SCHEMA_WORDS}, {"item", SCHEMA_NAME}, {"count", SCHEMA_INT},
                        {"price", SCHEMA_INT, "In minor units."}, {"currency", SCHEMA_NAME}, {"decimals", SCHEMA_INT},
                        {"plus_tax", SCHEMA_BOOL, "Stripe may add tax to the price."},
                        {"refusal", SCHEMA_CHOICE, "Why this player cannot buy it now.",
                         .choices = NAMES("already_owned", "payment_pending"), .optional = true})},
                {"Order", "One purchase, on the terms of when it began.", ORDER_FIELDS},
                {"UnmatchedPayment", "Money that was taken, and waits for an admin.", UNMATCHED_FIELDS}),
    .routes = ROUTES({WEBHOOK_PATH, "POST", webhook_serve, HTTP_MAX_BODY_BYTES}),
    .tables = TABLES(&ORDERS, &ORDER_LISTS, &ORDER_RECEIPTS, &ORDER_PAYMENTS, &UNMATCHED, &DISMISSED, &RECONCILED,
                     &SHOP_PROBLEMS),
    .audit = orders_audit,
    .config = &SHOP_CONFIG,
    .link = products_link,
    .adopt = adopt,
    .state_size = sizeof(Shop),
    .serving = serving,
    .stop = stop,
};
