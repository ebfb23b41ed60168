#include "game/ai/settings.h"

#include "game/ai/ai.h"
#include "game/ai/dialects.h"
#include "kernel/time/outbox.h"
#include "kernel/version/config.h"

#include <ctype.h>

/* For a million tokens, when `models` is empty. */
enum { ASSUMED_INPUT_USD = 1, ASSUMED_OUTPUT_USD = 5 };

static const Schema MODEL_FIELDS[] = {
    {"id", SCHEMA_LINE, "Or the start of it, which covers dated ids.", .max = 200},
    {"input", SCHEMA_NUMBER, "US dollars for a million tokens.", 0, 1000},
    {"output", SCHEMA_NUMBER, "The same, for what it writes and thinks.", 0, 1000},
    {"effort", SCHEMA_NAME, "How hard it thinks. With `openai`, the default is the least that it takes.",
     .optional = true},
    {NULL},
};

const Schema AI_CONFIG = {
    NULL, SCHEMA_RECORD,
    .fields =
        FIELDS({"provider", SCHEMA_CHOICE, "Who writes visitors.", .choices = NAMES(AI_BUILTIN, "anthropic", "openai"),
                DEFAULT_TEXT(AI_BUILTIN)},
               {"url", SCHEMA_TEXT, "The service's. `/v1` is added unless it has a version. Empty is Anthropic's own.",
                .max = 200, DEFAULT_TEXT("")},
               {"model", SCHEMA_TEXT, "For `anthropic`, empty is the first of `models`.", .max = 200, DEFAULT_TEXT("")},
               {"models", SCHEMA_LIST,
                "Prices. A model that is not listed counts as the dearest, or as free if it takes no key.", 0, 50,
                .of = OF(SCHEMA_RECORD, .fields = MODEL_FIELDS), DEFAULT_EMPTY},
               {"colony_cap", SCHEMA_NUMBER, "US dollars for one colony in a UTC day.", 0, 1e6, DEFAULT_REAL(0.03)},
               {"server_cap", SCHEMA_NUMBER, "For all of them.", 0, 1e6, DEFAULT_INT(2)},
               {"max_tokens", SCHEMA_INT, "For a reply. After one that is cut short, twice this.", 100, 32000,
                DEFAULT_INT(1500)},
               {"timeout", SCHEMA_DURATION, "For each call.", 100, 10 * MINUTE_MS, DEFAULT_TEXT("50s")},
               {"parallel", SCHEMA_INT, "Calls at once. By default 8, or 1 for `openai` at an `http://` address.", 1,
                OUTBOX_MAX_IN_FLIGHT, .optional = true},
               {"workspace", SCHEMA_NAME, "For a key of Anthropic's that is not scoped to one: its id, `wrkspc_…`.",
                .optional = true},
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

const char *settings_key(Value settings)
{
    const char *key = getenv(dialect_key_name(settings));
    return key && *key ? key : NULL;
}

const char *settings_key_problem(Arena *arena, Value settings)
{
    const char *key = settings_key(settings), *name = dialect_key_name(settings);
    if (!key && text_equal(value_text(settings, "provider"), "anthropic"))
        return arena_format(arena, "%s is not set in the server's environment", name);
    for (; key && *key; key++)
        if (*key <= ' ' || *key > '~' || *key == '"')
            return arena_format(arena, "%s holds a space, a quote or a line break; set it to the key alone", name);
    return NULL;
}

static bool cut_ending(char *url, const char *ending)
{
    bool has_it = text_ends(url, ending);
    if (has_it)
        url[strlen(url) - strlen(ending)] = '\0';
    return has_it;
}

/* A part of the path such as /v1, /v4 or /v1beta. */
static bool has_version(const char *url)
{
    const char *host = strstr(url, "://");
    for (const char *part = host ? strchr(host + strlen("://"), '/') : NULL; part; part = strchr(part + 1, '/'))
        if (part[1] == 'v' && isdigit((unsigned char)part[2]))
            return true;
    return false;
}

/* People paste a bare host, the base address that the service's docs give, or the whole address of the call. */
static const char *base_of(Call *call, const char *given)
{
    char *url = arena_text(call->arena, given);
    const char *destination;
    while (text_ends(url, "/"))
        cut_ending(url, "/");
    bool is_whole = cut_ending(url, "/chat/completions") || cut_ending(url, "/messages");
    Status status = fetch_destination(call->arena, url, &destination);
    if (!*url)
        complain(call, "url", "is needed for the provider \"openai\"; Ollama's is \"http://127.0.0.1:11434\"");
    else if (status.error)
        complain(call, "url", arena_format(call->arena, "is wrong: %s", status.error->message));
    else if (strpbrk(url, "?#"))
        complain(call, "url", "must end before the ? or #; a key belongs in the server's environment");
    return is_whole || has_version(url) ? url : arena_format(call->arena, "%s/v1", url);
}

/* Taking a paid model for free would switch the caps off. */
static Value find_price(Call *call, const char *model, bool is_paid)
{
    Value dearest = V_MAP({"input", v_int(ASSUMED_INPUT_USD)}, {"output", v_int(ASSUMED_OUTPUT_USD)});
    Value models = arg(call, "models");
    EACH_ITEM (listed, models) {
        if (text_starts(model, value_text(*listed, "id")))
            return *listed;
        if (listed == models.items || value_number(*listed, "output") >= value_number(dearest, "output"))
            dearest = *listed;
    }
    if (!is_paid)
        return V_NULL;
    version_warn(call->version, "%s: \"%s\" is not in models, so it is metered at $%g in and $%g out; list its price",
                 config_where(call, "ai", "model"), model, value_number(dearest, "input"),
                 value_number(dearest, "output"));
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
        EACH_ENTRY (price, find_price(call, model, anthropic || settings_key(settings)))
            value_set(call->arena, &settings, price->key, price->value);
        value_set(call->arena, &settings, "model", v_text(model));
        value_set(call->arena, &settings, "url",
                  v_text(base_of(call, anthropic && !*url ? "https://api.anthropic.com" : url)));
        /* A model on a machine of one's own answers one call at a time, and the rest would wait out their timeouts. */
        if (!value_has(settings, "parallel"))
            value_set(call->arena, &settings, "parallel",
                      v_int(!anthropic && text_starts(url, "http://") ? 1 : OUTBOX_MAX_IN_FLIGHT));
    }
    return version_define(call, "settings", (Definition){"ai", .data = settings});
}
