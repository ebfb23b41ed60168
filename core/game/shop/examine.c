#include "game/shop/examine.h"

#include "base/compose.h"
#include "game/shop/lookups.h"
#include "game/shop/products.h"
#include "game/shop/unmatched.h"
#include "game/shop/webhook.h"
#include "kernel/subcommand/doctor.h"

#include <inttypes.h>
#include <time.h>

#define SUBJECT "Stripe"

/* With a form it is a POST. */
static FetchResponse ask(Doctor *doctor, const char *path, const char *form)
{
    const char *api = products_stripe_url(doctor->arena, doctor->version);
    FetchRequest request = form ? stripe_post(doctor->arena, api, path, form, id_new(doctor->arena))
                                : stripe_request(doctor->arena, api, path);
    request.timeout_ms = doctor->timeout_ms;
    return doctor_fetch(doctor, request);
}

static void examine_clock(Doctor *doctor, const FetchResponse *response)
{
    int64_t ahead_seconds = time(NULL) - response->date_ms / SECOND_MS;
    if (response->date_ms && llabs(ahead_seconds) > STRIPE_TOLERANCE_SECONDS)
        doctor_report(doctor, FINDING_PROBLEM, SUBJECT,
                      arena_format(doctor->arena, "this machine's clock is %s %s Stripe's, so its calls may be refused",
                                   duration_format(doctor->arena, llabs(ahead_seconds) * SECOND_MS),
                                   ahead_seconds > 0 ? "ahead of" : "behind"),
                      "Set the clock, as with: timedatectl set-ntp true");
}

/* Returns false if nothing more is worth trying. */
static bool examine_key(Doctor *doctor, StripeKeys keys)
{
    static const ReportKind KINDS[] = {REPORT_SESSION, REPORT_REFUND, REPORT_DISPUTE};
    bool can_read_all = true;
    for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
        FetchResponse response = ask(doctor, arena_format(doctor->arena, "%s?limit=1", lookups_path(KINDS[i])), NULL);
        if (i == 0)
            examine_clock(doctor, &response);
        if (value_get(fetch_json(doctor->arena, &response), "data").type == VALUE_LIST)
            continue;
        can_read_all = false;
        const char *advice = response.status == 401   ? "Set STRIPE_SECRET_KEY to a secret key from Stripe's dashboard."
                             : response.status == 403 ? "Give the key the permissions that docs/shop.md lists."
                                                      : "Check that this machine can reach shop.stripe_url.";
        doctor_report(doctor, FINDING_PROBLEM, SUBJECT, stripe_failure(doctor->arena, &response), advice);
        if (response.status != 403)
            return false;
    }
    if (can_read_all)
        doctor_report(doctor, FINDING_FINE, SUBJECT, "the key can list sessions, refunds and disputes", NULL);
    if (!keys.live)
        doctor_report(doctor, FINDING_WARNING, SUBJECT, "the key is for testing, so anyone can pay with a test card",
                      "Change to a live key, and its endpoint's secret, before players come.");
    return true;
}

static void examine_events(Doctor *doctor, Value endpoint, const char *url)
{
    Value enabled = value_get(endpoint, "enabled_events"), missing = V_EMPTY_LIST;
    for (const char *const *event = WEBHOOK_EVENTS; *event && !value_lists(enabled, "*"); event++)
        if (!value_lists(enabled, *event))
            value_push(doctor->arena, &missing, v_text(*event));
    if (!text_equal(value_text(endpoint, "status"), "enabled"))
        doctor_report(doctor, FINDING_PROBLEM, SUBJECT, arena_format(doctor->arena, "the endpoint %s is disabled", url),
                      "Enable it in Stripe's dashboard, under Webhooks.");
    else if (missing.count)
        doctor_report(
            doctor, FINDING_WARNING, SUBJECT,
            arena_format(doctor->arena, "the endpoint %s lacks events, so the server learns of those late", url),
            arena_format(doctor->arena, "Add these to it: %s", text_join(doctor->arena, missing, ", ")));
    else
        doctor_report(doctor, FINDING_FINE, SUBJECT, arena_format(doctor->arena, "it sends its events to %s", url),
                      NULL);
}

static void examine_endpoint(Doctor *doctor)
{
    Arena *arena = doctor->arena;
    const char *url = arena_format(arena, "%s%s", products_return_url(arena, doctor->version), &WEBHOOK_PATH[1]);
    FetchResponse response = ask(doctor, "/v1/webhook_endpoints?limit=100", NULL);
    Value found = V_NULL;
    EACH_ITEM (endpoint, value_get(fetch_json(arena, &response), "data"))
        if (text_equal(value_text(*endpoint, "url"), url) && !text_equal(value_text(found, "status"), "enabled"))
            found = *endpoint;
    if (response.status != 200)
        doctor_report(doctor, FINDING_WARNING, SUBJECT,
                      arena_format(arena, "its endpoints cannot be checked: %s", stripe_failure(arena, &response)),
                      NULL);
    else if (found.type == VALUE_NULL)
        doctor_report(doctor, FINDING_WARNING, SUBJECT, arena_format(arena, "it lists no endpoint at %s", url),
                      "Add one as docs/shop.md says, unless a destination for thin events is there already.");
    else
        examine_events(doctor, found, url);
}

/* Only opening a checkout shows whether the account takes this currency, price and kind of tax. */
static void examine_checkout(Doctor *doctor)
{
    Arena *arena = doctor->arena;
    Value config = products_config(doctor->version), cheapest = V_NULL;
    EACH_ITEM (product, value_get(config, "products"))
        if (products_can_sell(doctor->version, *product) &&
            (cheapest.type == VALUE_NULL || value_int(*product, "price") < value_int(cheapest, "price")))
            cheapest = *product;
    if (cheapest.type == VALUE_NULL) {
        doctor_report(doctor, FINDING_WARNING, SUBJECT, "nothing is on sale",
                      "List a product in config/shop.lua that costs stripe_minimum or more.");
        return;
    }
    if (!doctor->may_post) {
        doctor_report(doctor, FINDING_FINE, SUBJECT, "no checkout was tried; --post opens one and closes it unpaid",
                      NULL);
        return;
    }
    Order order = orders_draft(doctor->version, cheapest);
    order.id = order.player = "doctor";
    const char *sessions = lookups_path(REPORT_SESSION),
               *form = stripe_session_form(arena, config, &order, order.name,
                                           products_return_url(arena, doctor->version), time(NULL));
    FetchResponse response = ask(doctor, sessions, form);
    const char *session = value_text(stripe_read_session(arena, &response), "session");
    if (!session) {
        doctor_report(
            doctor, FINDING_PROBLEM, SUBJECT,
            arena_format(arena, "no checkout opens for %s: %s", order.product, stripe_failure(arena, &response)),
            "Change config/shop.lua, or the account's settings, as that says.");
        return;
    }
    ask(doctor, arena_format(arena, "%s/%s/expire", sessions, session), "");
    doctor_report(doctor, FINDING_FINE, SUBJECT, arena_format(arena, "a checkout opens for %s", order.product), NULL);
}

void shop_examine(Doctor *doctor)
{
    int64_t waiting = 0;
    StripeKeys keys;
    if (doctor->store && !unmatched_count(doctor->store, &waiting).error && waiting)
        doctor_report(doctor, FINDING_PROBLEM, SUBJECT,
                      arena_format(doctor->arena, "payments that have granted nothing: %" PRId64, waiting),
                      "Settle them on the console's Payments page, or see: gristmill admin shop.payments");
    if (!text_equal(products_provider(doctor->version), BY_STRIPE))
        return;
    Status status = stripe_keys(doctor->arena, &keys);
    if (status.error) {
        doctor_report(doctor, FINDING_PROBLEM, SUBJECT, status.error->message,
                      "Run this with the server's environment, as gristmillctl does.");
    } else if (examine_key(doctor, keys)) {
        examine_endpoint(doctor);
        examine_checkout(doctor);
    }
}
