#include "game/shop/stripe.h"

#include "kernel/time/outbox.h"

#include <inttypes.h>
#include <sodium.h>

#define API_VERSION "2026-12-16.endive"

enum {
    TIMEOUT_MS = 20000,
    MAX_ATTEMPTS = 3,
    MAX_ANSWER_BYTES = 4 * 1024 * 1024, /* for a page of 100 objects */
    MAX_ID_BYTES = 200,
    MAX_URL_BYTES = 4000,
    SIGNATURE_DIGITS = 2 * crypto_auth_hmacsha256_BYTES,
};

static Status read_key(Arena *arena, const char *name, const char *const *prefixes, const char **key)
{
    *key = getenv(name);
    if (!*key || !**key)
        return fail(arena, "no_key", "%s is not set in the server's environment", name);
    for (const char *at = *key; *at; at++)
        if (*at <= ' ' || *at > '~' || *at == '"')
            return fail(arena, "no_key", "%s holds a space, a quote or a line break; set it to the key alone", name);
    for (const char *const *prefix = prefixes; *prefix; prefix++)
        if (text_starts(*key, *prefix) && strlen(*key) > strlen(*prefix))
            return OK;
    return fail(arena, "no_key", "%s should be a key that starts with %s", name, prefixes[0]);
}

Status stripe_keys(Arena *arena, StripeKeys *keys)
{
    TRY(read_key(arena, "STRIPE_SECRET_KEY", NAMES("sk_", "rk_"), &keys->secret));
    keys->live = text_starts(keys->secret + strlen("sk_"), "live_");
    return read_key(arena, "STRIPE_WEBHOOK_SECRET", NAMES("whsec_"), &keys->webhook);
}

bool stripe_is_id(const char *text)
{
    static const char LETTERS[] = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_";
    return text && *text && strlen(text) <= MAX_ID_BYTES && !text[strspn(text, LETTERS)];
}

FetchRequest stripe_request(Arena *arena, const char *api, const char *path)
{
    StripeKeys keys;
    MUST(stripe_keys(arena, &keys));
    Value headers = V_MAP({"Authorization", v_text(arena_format(arena, "Bearer %s", keys.secret))},
                          {"Stripe-Version", v_text(API_VERSION)});
    return (FetchRequest){.method = "GET",
                          .url = arena_format(arena, "%s%s", api, path),
                          .headers = value_copy(arena, headers),
                          .timeout_ms = TIMEOUT_MS,
                          .max_body_bytes = MAX_ANSWER_BYTES};
}

FetchRequest stripe_post(Arena *arena, const char *api, const char *path, const char *form, const char *idempotency_key)
{
    FetchRequest request = stripe_request(arena, api, path);
    request.method = "POST";
    request.body = form;
    value_add(arena, &request.headers, "Content-Type", v_text("application/x-www-form-urlencoded"));
    value_add(arena, &request.headers, "Idempotency-Key", v_text(idempotency_key));
    return request;
}

const char *stripe_failure(Arena *arena, const FetchResponse *response)
{
    if (!response->status)
        return arena_format(arena, "Stripe did not answer: %s", response->error);
    const char *message = value_text(value_get(fetch_json(arena, response), "error"), "message");
    return arena_format(arena, "Stripe answered %d: %s", response->status,
                        message ? fetch_quote(arena, message, getenv("STRIPE_SECRET_KEY"))
                                : "that was not what was asked for, and gave no reason");
}

static bool is_worth_retrying(const FetchResponse *response)
{
    const char *advice = value_text(response->headers, "stripe-should-retry");
    if (advice)
        return text_equal(advice, "true");
    return !response->status || response->status == 409 || response->status == 429 || response->status >= 500;
}

void stripe_give_up_or_retry(Delivery *delivery, const FetchResponse *response)
{
    Value result = V_MAP({"failure", v_text(stripe_failure(&delivery->arena, response))});
    if (is_worth_retrying(response) && delivery->attempt < MAX_ATTEMPTS)
        outbox_retry(delivery, result, 0);
    else
        outbox_finish(delivery, result);
}

static Value digits(Arena *arena, int64_t number)
{
    return v_text(arena_format(arena, "%" PRId64, number));
}

/* A new account has Managed Payments on, which refuses a product with no tax code, so it is always switched one way or
 * the other. */
static void add_tax(Arena *arena, Value config, Value *fields)
{
    const char *tax = value_text(config, "tax");
    value_add(arena, fields, "managed_payments[enabled]", v_text(text_equal(tax, "managed") ? "true" : "false"));
    if (text_equal(tax, "automatic"))
        value_add(arena, fields, "automatic_tax[enabled]", v_text("true"));
    if (text_equal(tax, "off"))
        return;
    value_add(arena, fields, "line_items[0][price_data][product_data][tax_code]", value_get(config, "tax_code"));
    value_add(arena, fields, "line_items[0][price_data][tax_behavior]",
              v_text(value_bool(config, "tax_included") ? "inclusive" : "exclusive"));
}

const char *stripe_session_form(Arena *arena, Value config, const Order *order, const char *name,
                                const char *return_url, int64_t now_seconds)
{
    Value fields = V_MAP(
        {"mode", v_text("payment")}, {"line_items[0][price_data][currency]", v_text(order->currency)},
        {"line_items[0][price_data][unit_amount]", digits(arena, order->price)},
        {"line_items[0][price_data][product_data][name]", v_text(name)}, {"line_items[0][quantity]", v_text("1")},
        {"success_url", v_text(return_url)}, {"cancel_url", v_text(return_url)},
        {"expires_at", digits(arena, now_seconds + STRIPE_SESSION_SECONDS)}, {"client_reference_id", v_text(order->id)},
        {"metadata[sku]", v_text(order->product)}, {"metadata[player]", v_text(order->player)},
        {"metadata[item]", v_text(order->item)}, {"metadata[count]", digits(arena, order->count)});
    add_tax(arena, config, &fields);
    if (value_bool(config, "promotion_codes"))
        value_add(arena, &fields, "allow_promotion_codes", v_text("true"));
    return fetch_form(arena, fields);
}

Value stripe_read_session(Arena *arena, const FetchResponse *response)
{
    Value body = fetch_json(arena, response);
    const char *id = value_text(body, "id"), *url = value_text(body, "url"), *destination;
    bool opened = response->status == 200 && stripe_is_id(id) && url && strlen(url) <= MAX_URL_BYTES &&
                  text_is_line(url) && !fetch_destination(arena, url, &destination).error;
    return opened ? value_copy(arena, V_MAP({"session", v_text(id)}, {"url", v_text(url)})) : V_NULL;
}

Checkout stripe_read_checkout(Value session)
{
    Value metadata = value_get(session, "metadata"), payment = value_get(session, "payment_intent");
    const char *count = value_text(metadata, "count");
    return (Checkout){.id = value_text(session, "id"),
                      .payment = payment.type == VALUE_MAP ? value_text(payment, "id") : value_as_text(payment),
                      .return_url = value_text(session, "success_url"),
                      .order = value_text(session, "client_reference_id"),
                      .player = value_text(metadata, "player"),
                      .product = value_text(metadata, "sku"),
                      .item = value_text(metadata, "item"),
                      .currency = value_text(session, "currency"),
                      .count = count ? strtoll(count, NULL, 10) : 0,
                      .price = value_int(session, "amount_subtotal"),
                      .charged = value_int(session, "amount_total"),
                      .created_ms = stripe_time_ms(session),
                      .live = value_bool(session, "livemode")};
}

int64_t stripe_time_ms(Value object)
{
    return MAX(MIN(value_int(object, "created"), VALUE_INT_MAX / SECOND_MS), 0) * SECOND_MS;
}

/* The value of each "name=" in the header. */
static Value header_values(Arena *arena, const char *header, const char *name)
{
    Value values = V_EMPTY_LIST;
    for (const char *at = header; at && *at; at += strcspn(at, ",")) {
        at += strspn(at, ",");
        if (text_starts(at, name))
            value_push(arena, &values, v_text(arena_copy(arena, at + strlen(name), strcspn(at + strlen(name), ","))));
    }
    return values;
}

static const char *sign(Arena *arena, const char *secret, const char *time, Value body)
{
    crypto_auth_hmacsha256_state state;
    unsigned char digest[crypto_auth_hmacsha256_BYTES];
    crypto_auth_hmacsha256_init(&state, (const unsigned char *)secret, strlen(secret));
    crypto_auth_hmacsha256_update(&state, (const unsigned char *)time, strlen(time));
    crypto_auth_hmacsha256_update(&state, (const unsigned char *)".", 1);
    crypto_auth_hmacsha256_update(&state, (const unsigned char *)body.text, body.count);
    crypto_auth_hmacsha256_final(&state, digest);
    return sodium_bin2hex(arena_alloc(arena, SIGNATURE_DIGITS + 1), SIGNATURE_DIGITS + 1, digest, sizeof digest);
}

Status stripe_verify(Arena *arena, const char *secret, const char *header, Value body, int64_t now_seconds)
{
    const char *time = value_as_text(value_at(header_values(arena, header, "t="), 0));
    if (!time)
        return refusal(arena, "bad_signature", "it has no Stripe-Signature with a time");
    const char *expected = sign(arena, secret, time, body);
    bool matches = false;
    EACH_ITEM (given, header_values(arena, header, "v1="))
        matches |= given->count == SIGNATURE_DIGITS && sodium_memcmp(given->text, expected, SIGNATURE_DIGITS) == 0;
    if (!matches)
        return refusal(arena, "bad_signature", "its signature was not made with STRIPE_WEBHOOK_SECRET");
    if (strtoll(time, NULL, 10) < now_seconds - STRIPE_TOLERANCE_SECONDS)
        return refusal(arena, "bad_signature", "it was signed over %d s ago by this machine's clock",
                       STRIPE_TOLERANCE_SECONDS);
    return OK;
}
