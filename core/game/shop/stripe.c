#include "game/shop/stripe.h"

#include "base/json.h"

#include <inttypes.h>
#include <sodium.h>

#define API_VERSION "2026-12-16.endive"

enum { TIMEOUT_MS = 20000, SIGNATURE_DIGITS = 2 * crypto_auth_hmacsha256_BYTES, MAX_URL_BYTES = 4000 };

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

const char *stripe_session_form(Arena *arena, const Order *order, const char *name, const char *return_url,
                                int64_t now_seconds)
{
    return fetch_form(
        arena,
        V_MAP({"mode", v_text("payment")}, {"line_items[0][price_data][currency]", v_text(order->currency)},
              {"line_items[0][price_data][unit_amount]", v_text(arena_format(arena, "%" PRId64, order->price))},
              {"line_items[0][price_data][product_data][name]", v_text(name)}, {"line_items[0][quantity]", v_text("1")},
              {"success_url", v_text(return_url)}, {"cancel_url", v_text(return_url)},
              {"expires_at", v_text(arena_format(arena, "%" PRId64, now_seconds + STRIPE_SESSION_SECONDS))},
              {"client_reference_id", v_text(order->id)}, {"metadata[sku]", v_text(order->product)},
              {"metadata[player]", v_text(order->player)}));
}

FetchRequest stripe_session_request(Arena *arena, StripeKeys keys, const char *api, const char *order, const char *form)
{
    Value headers = V_MAP({"Authorization", v_text(arena_format(arena, "Bearer %s", keys.secret))},
                          {"Content-Type", v_text("application/x-www-form-urlencoded")},
                          {"Stripe-Version", v_text(API_VERSION)}, {"Idempotency-Key", v_text(order)});
    return (FetchRequest){"POST", arena_format(arena, "%s/v1/checkout/sessions", api), value_copy(arena, headers), form,
                          TIMEOUT_MS};
}

static bool is_worth_retrying(const FetchResponse *response)
{
    const char *advice = value_text(response->headers, "stripe-should-retry");
    if (advice)
        return text_equal(advice, "true");
    return !response->status || response->status == 409 || response->status == 429 || response->status >= 500;
}

static const char *failure_of(Arena *arena, const FetchResponse *response, Value body)
{
    const char *message = value_text(value_get(body, "error"), "message");
    if (!response->status)
        return response->error;
    /* Its own message quotes a part of the key. */
    if (response->status == 401)
        message = "STRIPE_SECRET_KEY is not accepted";
    return arena_format(arena, "Stripe answered %d: %s", response->status,
                        message ? text_shorten(arena, message, 300) : "there was no session in that");
}

Value stripe_read_session(Arena *arena, const FetchResponse *response, bool *retry)
{
    Value body;
    if (json_decode(arena, response->body.text, response->body.count, VALUE_MAX_DEPTH, &body).error)
        body = V_NULL;
    const char *id = value_text(body, "id"), *url = value_text(body, "url"), *destination;
    bool opened = response->status == 200 && id && url && strlen(url) <= MAX_URL_BYTES && text_is_line(url) &&
                  !fetch_destination(arena, url, &destination).error;
    *retry = !opened && is_worth_retrying(response);
    return value_copy(arena, opened ? V_MAP({"session", v_text(id)}, {"url", v_text(url)})
                                    : V_MAP({"failure", v_text(failure_of(arena, response, body))}));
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
