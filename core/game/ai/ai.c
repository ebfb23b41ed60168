#include "game/ai/ai.h"

#include "base/json.h"
#include "base/log.h"
#include "features/metrics/metrics.h"
#include "game/ai/dialects.h"
#include "game/ai/examine.h"
#include "game/ai/meter.h"
#include "game/ai/settings.h"
#include "kernel/time/outbox.h"
#include "kernel/time/timers.h"

#include <stdio.h>

#define CARRIER "ai.call"
/* After a problem that only an admin can mend, nothing is sent for this long, or until a reload. */
#define PAUSE_MS (15 * MINUTE_MS)

/* How the service has been doing. */
typedef struct Health {
    char problem[1024]; /* the latest that was logged, until a call succeeds */
    int64_t paused_until_ms, held_until_ms;
    Parameters parameters; /* that it last answered to */
} Health;

extern const System AI_SYSTEM;

static Health *health_of(const Host *host)
{
    return host_state(host, &AI_SYSTEM);
}

const char *ai_provider(const Version *version)
{
    return version_has_system(version, "ai") ? value_text(settings_of(version), "provider") : AI_BUILTIN;
}

Status ai_count(Call *call, const char *what)
{
    return meter_add(call, meter_today(call), NULL, V_MAP({what, v_int(1)}));
}

static void say_once(Host *host, const char *problem)
{
    Health *health = health_of(host);
    if (strncmp(health->problem, problem, sizeof health->problem - 1) == 0)
        return;
    snprintf(health->problem, sizeof health->problem, "%s", problem);
    text_repair(health->problem);
    log_error("the model cannot be used, so the built-in generator fills in: %s", health->problem);
}

static void start_afresh(Call *call)
{
    health_of(call->host)->paused_until_ms = health_of(call->host)->held_until_ms = 0;
    health_of(call->host)->parameters = (Parameters){0};
    if (call_data(call, char))
        say_once(call->host, call_data(call, char));
}

static Status adopt(Call *call)
{
    bool is_used = !text_equal(ai_provider(call->version), AI_BUILTIN);
    call_on_commit(call, start_afresh,
                   CALL_DATA(char, is_used ? settings_key_problem(call->arena, settings_of(call->version)) : NULL));
    return OK;
}

Status ai_ask(Call *call, Question question)
{
    Value payload =
        V_MAP({"account", v_text(question.account)}, {"system", v_text(question.system)},
              {"user", v_text(question.user)}, {"schema", question.schema}, {"roomier", v_bool(question.roomier)});
    return outbox_post(
        call, (Parcel){.carrier = CARRIER, .payload = payload, .reply = question.reply, .data = question.data});
}

static Status book(Call *call)
{
    return meter_add(call, arg_int(call, "day"), arg_text(call, "account"), arg(call, "counts"));
}

static int64_t settle(Delivery *delivery, const Reading *reading)
{
    Value payload = delivery->payload;
    int64_t reserved = value_int(payload, "reserved"),
            cost = reading->metered
                       ? meter_price(value_get(payload, "settings"), reading->input_tokens, reading->output_tokens)
                       : reserved;
    Value counts =
        V_MAP({"cost", v_int(cost - reserved)}, {"input_tokens", v_int(reading->input_tokens)},
              {"output_tokens", v_int(reading->output_tokens)}, {"failures", v_int(reading->verdict >= VERDICT_RETRY)});
    Value args =
        V_MAP({"day", value_get(payload, "day")}, {"account", value_get(payload, "account")}, {"counts", counts});
    Status status = call_transact(&(Call){.host = delivery->host, .arena = &delivery->arena, .args = args}, book);
    if (status.error)
        log_error("cannot note what a model's reply cost: %s", status.error->message);
    return cost;
}

static void finish(Delivery *delivery, const FetchResponse *response)
{
    Host *host = delivery->host;
    Health *health = health_of(host);
    Value settings = value_get(delivery->payload, "settings");
    Reading reading = dialect_read(&delivery->arena, settings, settings_key(settings), response);
    Value usd = v_number((double)settle(delivery, &reading) / NANODOLLARS);
    Value reason = v_text(reading.advice ? arena_format(&delivery->arena, "%s (%s)", reading.reason, reading.advice)
                                         : reading.reason);
    int64_t now_ms = clock_now_ms(&host->clock);
    health->held_until_ms = MAX(health->held_until_ms, now_ms + reading.wait_ms);
    if (reading.verdict <= VERDICT_FLAW) {
        health->problem[0] = '\0';
        outbox_finish(delivery, V_MAP({"usd", usd}, {"answer", reading.verdict ? V_NULL : reading.answer},
                                      {"flaw", reason}, {"cut_short", v_bool(reading.cut_short)}));
    } else if (reading.verdict == VERDICT_RETRY && delivery->attempt <= value_int(settings, "retries")) {
        outbox_retry(delivery, V_MAP({"usd", usd}, {"failure", reason}), reading.wait_ms);
    } else {
        say_once(host, reason.text);
        if (reading.verdict == VERDICT_PROBLEM)
            health->paused_until_ms = now_ms + PAUSE_MS;
        outbox_finish(delivery, V_MAP({"usd", usd}, {"failure", reason}));
    }
}

static void conclude(Delivery *delivery, const FetchResponse *response);

static void ask(Delivery *delivery)
{
    Value settings = value_get(delivery->payload, "settings");
    FetchRequest request = dialect_request(&delivery->arena, settings, settings_key(settings),
                                           *(const Parameters *)delivery->state, delivery->payload);
    outbox_fetch(delivery, &request, conclude);
}

static void conclude(Delivery *delivery, const FetchResponse *response)
{
    Parameters *parameters = delivery->state;
    Value settings = value_get(delivery->payload, "settings"), in_force = settings_of(delivery->host->version);
    if (dialect_adapt(settings, response, parameters)) {
        ask(delivery);
        return;
    }
    /* A reload may have changed the model meanwhile. */
    if (response->status == 200 && text_equal(value_text(settings, "model"), value_text(in_force, "model")))
        health_of(delivery->host)->parameters = *parameters;
    finish(delivery, response);
}

static void send_question(Delivery *delivery)
{
    Parameters *parameters = delivery->state = ARENA_NEW(&delivery->arena, Parameters);
    *parameters = health_of(delivery->host)->parameters;
    ask(delivery);
}

static Status check_health(Call *call, Value settings)
{
    const Health *health = health_of(call->host);
    const char *problem = health->paused_until_ms > call->now_ms && health->problem[0]
                              ? health->problem
                              : settings_key_problem(call->arena, settings);
    if (text_equal(value_text(settings, "provider"), AI_BUILTIN))
        problem = "ai.provider is now " AI_BUILTIN;
    return problem ? refusal(call->arena, "unavailable", "%s", problem) : OK;
}

/* Each attempt goes by the config of its moment. No token is shorter than a byte. */
static Status carry(Call *call)
{
    TimerRow timer = *call->timer;
    Value payload = value_copy(call->arena, arg(call, "payload")), settings = settings_of(call->version);
    timer.due_ms = health_of(call->host)->held_until_ms;
    if (timer.due_ms > call->now_ms)
        return timer_put(call, timer);
    int64_t max_tokens = value_int(settings, "max_tokens") << value_bool(payload, "roomier");
    int64_t reserved = meter_price(settings, (int64_t)value_weight(payload), max_tokens);
    Status status = check_health(call, settings);
    if (!status.error)
        status = outbox_await_turn(call, (int)value_int(settings, "parallel"));
    if (!status.error)
        status = meter_reserve(call, value_text(payload, "account"), reserved);
    if (status.error)
        return status.error->refusal ? outbox_decline(call, V_MAP({"failure", v_text(status.error->message)})) : status;
    value_add_all(call->arena, &payload,
                  V_MAP({"settings", settings}, {"max_tokens", v_int(max_tokens)}, {"reserved", v_int(reserved)},
                        {"day", v_int(meter_today(call))}));
    return outbox_deliver(call, payload, send_question);
}

static Status usage(Call *call)
{
    Value settings = settings_of(call->version), days;
    const char *problem = health_of(call->host)->problem;
    bool is_used = !text_equal(ai_provider(call->version), AI_BUILTIN);
    TRY(meter_days(call, arg_int(call, "days"), &days));
    TRY(call_return(call, V_MAP({"provider", value_get(settings, "provider")},
                                {"model", is_used ? value_get(settings, "model") : V_NULL},
                                {"problem", v_text(is_used && *problem ? problem : NULL)},
                                {"colony_cap", value_get(settings, "colony_cap")},
                                {"server_cap", value_get(settings, "server_cap")}, {"days", days})));
    if (!arg_text(call, "colony"))
        return OK;
    int64_t spent;
    TRY(meter_spent_today(call, arg_text(call, "colony"), &spent));
    return call_add(call, "colony_usd", v_number((double)spent / NANODOLLARS));
}

static Status metrics(Call *call)
{
    Value today;
    TRY(tx_get(call->tx, &AI_DAYS, key_number(call->arena, meter_today(call)), &today));
    metric_gauge(call, "model_today_dollars", "What the model has cost since 00:00 UTC.",
                 value_number(today, "cost") / NANODOLLARS);
    return OK;
}

static const Schema USAGE_ARGS[] = {
    {"days", SCHEMA_INT, "How many of the latest.", 1, 400, DEFAULT_INT(7)},
    {"colony", SCHEMA_NAME, "Adds what this one has spent today.", .optional = true},
    {NULL},
};

const System AI_SYSTEM = {
    "ai",
    "The language model that writes [visitors](visitors.md), if an admin has chosen one.",
    .commands = COMMANDS({"ai.usage", "What the model has cost, and how it has done.", usage, USAGE_ARGS,
                          "the fields of `AiUsage`", ADMIN, .transient = true}),
    .functions = FUNCTIONS({"ai.usage", "What the model has cost, as the command `ai.usage` gives it.", usage,
                            PHASE_READ, USAGE_ARGS, "AiUsage"}),
    .classes =
        CLASSES({"AiUsage", "What the model has cost.",
                 FIELDS({"provider", SCHEMA_NAME}, {"model", SCHEMA_TEXT, .optional = true},
                        {"problem", SCHEMA_TEXT, "Why it cannot be used just now.", .optional = true},
                        {"colony_cap", SCHEMA_NUMBER}, {"server_cap", SCHEMA_NUMBER},
                        {"colony_usd", SCHEMA_NUMBER, .optional = true},
                        {"days", SCHEMA_LIST, "Newest first.", .of = OF(SCHEMA_RECORD, .fields = METER_DAY_FIELDS)})}),
    .timers = TIMERS({CARRIER, carry, .carrier = true}),
    .tables = TABLES(&AI_DAYS, &AI_ACCOUNTS),
    .config = &AI_CONFIG,
    .configure = settings_configure,
    .adopt = adopt,
    .examine = ai_examine,
    .state_size = sizeof(Health),
    .metrics = metrics,
};
