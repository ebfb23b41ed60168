#include "game/shop/products.h"

#include "features/items/items.h"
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
        {"public_url", SCHEMA_TEXT, "Where players reach the game. Stripe sends them back there.", .max = 200,
         DEFAULT_TEXT("")},
        {"currency", SCHEMA_NAME, "Its three-letter code.", DEFAULT_TEXT("usd")},
        {"decimals", SCHEMA_INT, "Digits of the minor unit, as Stripe counts them: 0 for yen.", 0, 3, DEFAULT_INT(2)},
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

static Value find(const Version *version, const char *id)
{
    EACH_ITEM (product, value_get(products_config(version), "products"))
        if (text_equal(value_text(*product, "id"), id))
            return *product;
    return V_NULL;
}

Status products_find(Call *call, const char *id, Value *product)
{
    *product = find(call->version, id);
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

const char *products_url(Arena *arena, const Version *version, const char *key)
{
    char *url = arena_text(arena, value_text(products_config(version), key));
    while (text_ends(url, "/"))
        url[strlen(url) - 1] = '\0';
    return url;
}

static void check_url(Call *call, const char *key)
{
    const char *destination, *where = config_where(call, "shop", key);
    Status status = fetch_destination(call->arena, arg_text(call, key), &destination);
    if (status.error)
        version_problem(call->version, "%s: with Stripe, %s must be an address such as \"https://game.example\"", where,
                        key);
}

static void check_product(Call *call, Value product, const char *where)
{
    Version *version = call->version;
    const char *id = value_text(product, "id"), *item = value_text(product, "item");
    const Definition *defined = version_find(version, "item", item);
    if (find(version, id).entries != product.entries)
        version_problem(version, "%s: two products are \"%s\"", where, id);
    if (item_unique_kind(version, item))
        version_problem(version, "%s: each \"%s\" is unique, and only what stacks can be sold", where, item);
    if (defined && value_has(defined->data, "limit") && value_int(product, "count") > value_int(defined->data, "limit"))
        version_problem(version, "%s: nobody can hold that many \"%s\"", where, item);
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
    if (text_equal(arg_text(call, "provider"), BY_STRIPE)) {
        check_url(call, "public_url");
        check_url(call, "stripe_url");
    }
    int number = 0;
    EACH_ITEM (product, value_get(products_config(call->version), "products"))
        check_product(call, *product, config_where(call, "shop", arena_format(call->arena, "products[%d]", ++number)));
    return OK;
}
