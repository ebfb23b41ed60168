#include "game/ai/settings.h"

#include "game/ai/ai.h"
#include "kernel/version/config.h"
#include "net/fetch.h"

static const Schema MODEL_FIELDS[] = {
    {"id", SCHEMA_LINE, "Or the start of it, which covers dated ids.", .max = 200},
    {"input", SCHEMA_NUMBER, "US dollars for a million tokens.", 0, 1000},
    {"output", SCHEMA_NUMBER, "The same, for what it writes and thinks.", 0, 1000},
    {"effort", SCHEMA_NAME, "For Anthropic's models that take one.", .optional = true},
    {NULL},
};

const Schema AI_CONFIG = {
    NULL, SCHEMA_RECORD,
    .fields = FIELDS(
        {"provider", SCHEMA_CHOICE, "Who writes visitors.", .choices = NAMES(AI_BUILTIN, "anthropic", "openai"),
         DEFAULT_TEXT(AI_BUILTIN)},
        {"url", SCHEMA_TEXT, "The service's, without `/v1/…`. Empty is Anthropic's own.", .max = 200, DEFAULT_TEXT("")},
        {"model", SCHEMA_TEXT, "For `anthropic`, empty is the first of `models`.", .max = 200, DEFAULT_TEXT("")},
        {"models", SCHEMA_LIST,
         "Prices. A model that is not listed is free with `openai`, and as dear as the dearest with `anthropic`.", 0,
         50, .of = OF(SCHEMA_RECORD, .fields = MODEL_FIELDS), DEFAULT_EMPTY},
        {"colony_cap", SCHEMA_NUMBER, "US dollars for one colony in a UTC day.", 0, 1e6, DEFAULT_REAL(0.03)},
        {"server_cap", SCHEMA_NUMBER, "For all of them.", 0, 1e6, DEFAULT_INT(2)},
        {"max_tokens", SCHEMA_INT, "For a reply. After one that is cut short, twice this.", 100, 32000,
         DEFAULT_INT(1500)},
        {"timeout", SCHEMA_DURATION, "For each call.", 100, 10 * MINUTE_MS, DEFAULT_TEXT("50s")},
        {"retries", SCHEMA_INT, "After no answer, or one that says to try later.", 0, 5, DEFAULT_INT(2)},
        {"version", SCHEMA_NAME, "Of Anthropic's API.", DEFAULT_TEXT("2026-10-21")})};

Value settings_of(const Version *version)
{
    return version_find(version, "settings", "ai")->data;
}

static void complain(Call *call, const char *key, const char *complaint)
{
    version_problem(call->version, "%s: %s %s", config_where(call, "ai", key), key, complaint);
}

/* People paste the address with its /v1, or with a slash at the end. */
static const char *base_of(Call *call, const char *given)
{
    char *url = arena_text(call->arena, given);
    const char *destination;
    while (text_ends(url, "/"))
        url[strlen(url) - 1] = '\0';
    if (text_ends(url, "/v1"))
        url[strlen(url) - strlen("/v1")] = '\0';
    Status status = fetch_destination(call->arena, url, &destination);
    if (!*url)
        complain(call, "url", "is needed for the provider \"openai\"; Ollama's is \"http://127.0.0.1:11434\"");
    else if (status.error)
        complain(call, "url", arena_format(call->arena, "is wrong: %s", status.error->message));
    else if (strstr(url, "/v1/"))
        complain(call, "url", "must end before /v1/");
    return url;
}

static Value find_price(Call *call, const char *model, bool is_paid)
{
    Value dearest = V_NULL;
    EACH_ITEM (listed, arg(call, "models")) {
        if (text_starts(model, value_text(*listed, "id")))
            return *listed;
        dearest = value_number(*listed, "output") >= value_number(dearest, "output") ? *listed : dearest;
    }
    if (!is_paid)
        return V_NULL;
    version_warn(call->version, "%s: \"%s\" is not in models, so it is metered at the price of \"%s\"",
                 config_where(call, "ai", "model"), model, value_text(dearest, "id"));
    return value_copy(call->arena,
                      V_MAP({"input", value_get(dearest, "input")}, {"output", value_get(dearest, "output")}));
}

Status settings_configure(Call *call)
{
    Value settings = value_copy(call->arena, call->args);
    const char *provider = arg_text(call, "provider"), *url = arg_text(call, "url"), *model = arg_text(call, "model");
    bool anthropic = text_equal(provider, "anthropic");
    if (!text_equal(provider, AI_BUILTIN)) {
        if (anthropic && !arg(call, "models").count)
            return fail(call->arena, "bad_config", "models must list the price of at least one, or no cap can be kept");
        if (anthropic && !*model)
            model = value_text(value_at(arg(call, "models"), 0), "id");
        if (!*model)
            complain(call, "model", "is needed for the provider \"openai\"");
        EACH_ENTRY (price, find_price(call, model, anthropic))
            value_set(call->arena, &settings, price->key, price->value);
        value_set(call->arena, &settings, "model", v_text(model));
        value_set(call->arena, &settings, "url",
                  v_text(base_of(call, anthropic && !*url ? "https://api.anthropic.com" : url)));
    }
    return version_define(call, "settings", (Definition){"ai", .data = settings});
}
