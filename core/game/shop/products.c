#include "game/shop/products.h"

#include "features/items/items.h"
#include "game/shop/currency.h"
#include "kernel/version/config.h"
#include "net/fetch.h"
#include "session/locales.h"

enum { MAX_PRICE = 99999999 };

static const Schema PRODUCT_FIELDS[] = {
    {"id", SCHEMA_NAME, "Orders are stored under it."},
    {"name", SCHEMA_LINE, "What players call it.", .max = 100},
    {"price", SCHEMA_INT, "In the currency's minor unit, such as cents.", 1, MAX_PRICE},
    {"item", SCHEMA_NAME, "What it gives: `cash`, or an item that stacks.", .numbered = true},
    {"count", SCHEMA_INT, "How many.", 1, (double)LEDGER_MAX, DEFAULT_INT(1)},
    {NULL},
};

const Schema SHOP_CONFIG = {
    NULL, SCHEMA_RECORD,
    .fields = FIELDS(
        {"provider", SCHEMA_CHOICE, "Who takes payments. With `off`, `serve --dev` has a test checkout.",
         .choices = NAMES("off", BY_STRIPE), DEFAULT_TEXT("off")},
        {"public_url", SCHEMA_TEXT, "Where Stripe sends players back to. Empty is `server.public_url`.", .max = 200,
         DEFAULT_TEXT("")},
        {"currency", SCHEMA_NAME, "Its three-letter code.", DEFAULT_TEXT("usd")},
        {"decimals", SCHEMA_INT,
         "Digits of the minor unit. By default as Stripe counts them, which it must be with Stripe.", 0, 3,
         .optional = true},
        {"tax", SCHEMA_CHOICE, "`automatic` is Stripe Tax, and with `managed` Stripe is the seller.",
         .choices = NAMES("off", "automatic", "managed"), DEFAULT_TEXT("off")},
        {"tax_code", SCHEMA_NAME, "Stripe's, for every product. The default is its code for video games.",
         DEFAULT_TEXT("txcd_10201000")},
        {"tax_included", SCHEMA_BOOL, "Prices include tax. Otherwise it is added, and the shop says so.",
         DEFAULT_BOOL(true)},
        {"promotion_codes", SCHEMA_BOOL, "Buyers can enter the codes that you make in Stripe.", DEFAULT_BOOL(false)},
        {"products", SCHEMA_LIST, "In the order shown.", 0, 100, .of = OF(SCHEMA_RECORD, .fields = PRODUCT_FIELDS),
         DEFAULT_EMPTY},
        {"stripe_minimum", SCHEMA_INT, "Its least charge in this currency. Cheaper products are not offered with it.",
         1, MAX_PRICE, DEFAULT_INT(50)},
        {"stripe_url", SCHEMA_TEXT, "Of its API.", .max = 200, DEFAULT_TEXT("https://api.stripe.com")})};

Value products_config(const Version *version)
{
    return version_config(version, "shop");
}

const char *products_provider(const Version *version)
{
    if (text_equal(value_text(products_config(version), "provider"), BY_STRIPE))
        return BY_STRIPE;
    return version->setup->dev ? BY_TEST : NULL;
}

int64_t products_decimals(const Version *version)
{
    Value config = products_config(version);
    return value_has(config, "decimals") ? value_int(config, "decimals")
                                         : currency_units(value_text(config, "currency")).decimals;
}

Value products_lookup(const Version *version, const char *id)
{
    EACH_ITEM (product, value_get(products_config(version), "products"))
        if (text_equal(value_text(*product, "id"), id))
            return *product;
    return V_NULL;
}

Status products_find(Call *call, const char *id, Value *product)
{
    *product = products_lookup(call->version, id);
    if (product->type == VALUE_NULL || !version_find(call->version, "item", value_text(*product, "item")))
        return refuse_with(call, "unknown_product", "The shop has no product \"{name}\".", {"name", v_text(id)});
    return OK;
}

bool products_can_sell(const Version *version, Value product)
{
    const char *provider = products_provider(version);
    int64_t least = text_equal(provider, BY_STRIPE) ? value_int(products_config(version), "stripe_minimum") : 0;
    return provider && value_int(product, "price") >= least &&
           version_find(version, "item", value_text(product, "item"));
}

Value products_name(Arena *arena, const char *id, Value name)
{
    return name_words(arena, "products", id, name);
}

static const char *without_last_slash(Arena *arena, const char *given)
{
    char *url = arena_text(arena, given ? given : "");
    while (text_ends(url, "/"))
        url[strlen(url) - 1] = '\0';
    return url;
}

const char *products_stripe_url(Arena *arena, const Version *version)
{
    return without_last_slash(arena, value_text(products_config(version), "stripe_url"));
}

const char *products_return_url(Arena *arena, const Version *version)
{
    const char *own = value_text(products_config(version), "public_url");
    const char *url = *own ? own : value_text(version_config(version, "server"), "public_url");
    return arena_format(arena, "%s/", without_last_slash(arena, url));
}

static void check_url(Call *call, const char *key, const char *url)
{
    const char *destination;
    if (fetch_destination(call->arena, url, &destination).error)
        version_problem(call->version, "%s: with Stripe, %s must be an address such as \"https://game.example\"",
                        config_where(call, "shop", key), key);
}

static void check_stripe(Call *call)
{
    const char *currency = arg_text(call, "currency");
    int decimals = (int)currency_units(currency).decimals;
    check_url(call, "public_url", products_return_url(call->arena, call->version));
    check_url(call, "stripe_url", arg_text(call, "stripe_url"));
    if (products_decimals(call->version) != decimals)
        version_problem(call->version,
                        "%s: Stripe counts %s with %d decimals, so it would charge another price than players see; "
                        "delete decimals, and write 5 %s as %.*s",
                        config_where(call, "shop", "decimals"), currency, decimals, currency, decimals + 1, "5000");
}

static void check_product(Call *call, Value product, const char *where)
{
    Version *version = call->version;
    const char *id = value_text(product, "id"), *item = value_text(product, "item");
    const Definition *defined = version_find(version, "item", item);
    if (products_lookup(version, id).entries != product.entries)
        version_problem(version, "%s: two products are \"%s\"", where, id);
    if (item_unique_kind(version, item))
        version_problem(version, "%s: each \"%s\" is unique, and only what stacks can be sold", where, item);
    if (defined && value_has(defined->data, "limit") && value_int(product, "count") > value_int(defined->data, "limit"))
        version_problem(version, "%s: nobody can hold that many \"%s\"", where, item);
    int step = (int)currency_units(arg_text(call, "currency")).step;
    if (text_equal(arg_text(call, "provider"), BY_STRIPE) && value_int(product, "price") % step)
        version_problem(version, "%s: Stripe charges %s only in multiples of %d", where, arg_text(call, "currency"),
                        step);
    if (!defined && text_equal(arg_text(call, "provider"), BY_STRIPE))
        version_warn(version, "%s: there is no item \"%s\", so \"%s\" is not offered%s", where, item, id,
                     version_hint(call->arena, version, "item", item));
}

Status products_link(Call *call)
{
    const char *currency = arg_text(call, "currency");
    if (strlen(currency) != 3 || strspn(currency, "abcdefghijklmnopqrstuvwxyz") != 3)
        version_problem(call->version, "%s: currency must be three small letters, such as \"usd\"",
                        config_where(call, "shop", "currency"));
    if (text_equal(arg_text(call, "provider"), BY_STRIPE))
        check_stripe(call);
    int number = 0;
    EACH_ITEM (product, value_get(products_config(call->version), "products"))
        check_product(call, *product, config_where(call, "shop", arena_format(call->arena, "products[%d]", ++number)));
    return OK;
}
