#include "game/ai/dialects.h"

#include "base/clock.h"
#include "base/json.h"
#include "base/text.h"

enum { MAX_DEPTH = 16, MAX_TOKENS = 100000000, MAX_LISTING_BYTES = 4 * 1024 * 1024 };

/* Thinking counts against the limit on tokens, and a visitor needs none, so the least is asked for first. */
static const char *const EFFORTS[] = {"none", "low", NULL};

static bool is_anthropic(Value settings)
{
    return text_equal(value_text(settings, "provider"), "anthropic");
}

const char *dialect_key_name(Value settings)
{
    return is_anthropic(settings) ? "ANTHROPIC_API_KEY" : "OPENAI_API_KEY";
}

static Value message(Arena *arena, const char *role, Value question)
{
    return value_copy(arena, V_MAP({"role", v_text(role)}, {"content", value_get(question, role)}));
}

static Value anthropic_body(Arena *arena, Value settings, Value question)
{
    Value output = V_MAP({"format", V_MAP({"type", v_text("json_schema")}, {"schema", value_get(question, "schema")})});
    if (value_has(settings, "effort"))
        value_add(arena, &output, "effort", value_get(settings, "effort"));
    return json_encode(arena,
                       V_MAP({"model", value_get(settings, "model")}, {"max_tokens", value_get(question, "max_tokens")},
                             {"system", value_get(question, "system")},
                             {"messages", V_LIST(message(arena, "user", question))}, {"output_config", output}));
}

static Value openai_body(Arena *arena, Value settings, Parameters parameters, Value question)
{
    const char *effort =
        value_has(settings, "effort") ? value_text(settings, "effort") : EFFORTS[parameters.refused_efforts];
    Value schema =
        V_MAP({"name", v_text("answer")}, {"strict", v_bool(true)}, {"schema", value_get(question, "schema")});
    Value body = V_MAP(
        {"model", value_get(settings, "model")},
        {parameters.limits_completion ? "max_completion_tokens" : "max_tokens", value_get(question, "max_tokens")},
        {"messages", V_LIST(message(arena, "system", question), message(arena, "user", question))},
        {"response_format", V_MAP({"type", v_text("json_schema")}, {"json_schema", schema})});
    if (effort)
        value_add(arena, &body, "reasoning_effort", v_text(effort));
    return json_encode(arena, body);
}

static Value headers_for(Arena *arena, Value settings, const char *key)
{
    Value headers = V_EMPTY_MAP;
    const char *workspace = value_text(settings, "workspace");
    value_add(arena, &headers, "content-type", v_text("application/json"));
    if (is_anthropic(settings)) {
        value_add(arena, &headers, "anthropic-version", value_get(settings, "version"));
        value_add(arena, &headers, "x-api-key", v_text(key));
        if (workspace)
            value_add(arena, &headers, "anthropic-workspace-id", v_text(workspace));
    } else if (key) {
        value_add(arena, &headers, "authorization", v_text(arena_format(arena, "Bearer %s", key)));
    }
    return headers;
}

FetchRequest dialect_request(Arena *arena, Value settings, const char *key, Parameters parameters, Value question)
{
    bool anthropic = is_anthropic(settings);
    Value body =
        anthropic ? anthropic_body(arena, settings, question) : openai_body(arena, settings, parameters, question);
    return (FetchRequest){
        .method = "POST",
        .url = arena_format(arena, "%s/%s", value_text(settings, "url"), anthropic ? "messages" : "chat/completions"),
        .headers = headers_for(arena, settings, key),
        .body = body.text,
        .timeout_ms = (int)value_int(settings, "timeout")};
}

FetchRequest dialect_list_request(Arena *arena, Value settings, const char *key)
{
    return (FetchRequest){.method = "GET",
                          .url = arena_format(arena, "%s/models%s", value_text(settings, "url"),
                                              is_anthropic(settings) ? "?limit=1000" : ""),
                          .headers = headers_for(arena, settings, key),
                          .max_body_bytes = MAX_LISTING_BYTES};
}

/* No one request suits every server. OpenAI's reasoning models refuse `max_tokens`, while Ollama silently ignores the
 * field that they want, so that is sent only to a server that asks for it by name. Each model has its own values of
 * `reasoning_effort`, some have none, and their refusals have no common form, so any other refusal tries the next. A
 * refused request costs nothing. */
bool dialect_adapt(Value settings, const FetchResponse *response, Parameters *parameters)
{
    if (is_anthropic(settings) || (response->status != 400 && response->status != 422))
        return false;
    if (!parameters->limits_completion && strstr(response->body.text, "max_completion_tokens")) {
        parameters->limits_completion = true;
        return true;
    }
    if (value_has(settings, "effort") || !EFFORTS[parameters->refused_efforts])
        return false;
    parameters->refused_efforts++;
    return true;
}

static int64_t tokens(Value usage, const char *name)
{
    return MAX(MIN(value_int(usage, name), MAX_TOKENS), 0);
}

static Reading flawed(Reading reading, const char *reason)
{
    reading.verdict = VERDICT_FLAW;
    reading.reason = reason;
    return reading;
}

static Reading read_text(Arena *arena, Reading reading, Value stop, bool finished, Value text)
{
    if (reading.cut_short)
        return flawed(reading, "the reply was cut short; be briefer");
    if (!finished)
        return flawed(reading, arena_format(arena, "the reply stopped with %s", value_describe(arena, stop)));
    if (text.type != VALUE_TEXT || json_decode(arena, text.text, text.count, MAX_DEPTH, &reading.answer).error)
        return flawed(reading, "the reply was not JSON");
    return reading;
}

static Reading read_anthropic(Arena *arena, Value body)
{
    Value usage = value_get(body, "usage"), stop = value_get(body, "stop_reason"), text = V_NULL;
    Reading reading = {.cut_short = text_equal(value_as_text(stop), "max_tokens"),
                       .metered = usage.type == VALUE_MAP,
                       .input_tokens = tokens(usage, "input_tokens") + tokens(usage, "cache_creation_input_tokens") +
                                       tokens(usage, "cache_read_input_tokens"),
                       .output_tokens = tokens(usage, "output_tokens")};
    EACH_ITEM (block, value_get(body, "content"))
        if (text.type == VALUE_NULL && text_equal(value_text(*block, "type"), "text"))
            text = value_get(*block, "text");
    return read_text(arena, reading, stop, text_equal(value_as_text(stop), "end_turn"), text);
}

static Reading read_openai(Arena *arena, Value body)
{
    Value usage = value_get(body, "usage"), choice = value_at(value_get(body, "choices"), 0),
          stop = value_get(choice, "finish_reason");
    Reading reading = {.cut_short = text_equal(value_as_text(stop), "length"),
                       .metered = usage.type == VALUE_MAP,
                       .input_tokens = tokens(usage, "prompt_tokens"),
                       .output_tokens = tokens(usage, "completion_tokens")};
    return read_text(arena, reading, stop, text_equal(value_as_text(stop), "stop"),
                     value_get(value_get(choice, "message"), "content"));
}

/* Gemini wraps its errors in a list, Ollama may give a text, and vLLM has no "error" around the message. */
static Value error_in(Value body)
{
    body = body.type == VALUE_LIST ? value_at(body, 0) : body;
    return value_has(body, "error") ? value_get(body, "error") : body;
}

static bool is_about_billing(int status, Value error)
{
    const char *code = value_text(value_get(error, "details"), "error_code");
    return status == 402 || (code && text_ends(code, "spend_limit_reached")) ||
           text_equal(value_text(error, "code"), "insufficient_quota") ||
           text_equal(value_text(error, "type"), "insufficient_quota");
}

static const char *advice_for(Arena *arena, Value settings, int status, Value error)
{
    const char *said = value_text(error, "message");
    if (is_about_billing(status, error))
        return "The account has reached its spending limit, or has a billing problem.";
    if (said && strstr(said, "anthropic-workspace-id"))
        return "Set ai.workspace to the id of the workspace that the key should use.";
    if (status == 401 || status == 403)
        return arena_format(arena, "It refuses the key; check %s in the server's environment, and restart.",
                            dialect_key_name(settings));
    if (status == 404)
        return arena_format(arena, "It has no model \"%s\"; check ai.model and ai.url.", value_text(settings, "model"));
    return NULL;
}

static Reading read_error(Arena *arena, Value settings, const char *key, const FetchResponse *response)
{
    int status = response->status;
    Value body = fetch_json(arena, response), error = error_in(body);
    const char *said = error.type == VALUE_TEXT ? error.text : value_text(error, "message"),
               *told = value_text(response->headers, "x-should-retry"),
               *wait_ms = value_text(response->headers, "retry-after-ms");
    bool is_page = response->body.count && response->body.text[0] == '<';
    if (!said && response->body.count && !is_page)
        said = arena_copy(arena, response->body.text, response->body.count);
    bool retries = told ? text_equal(told, "true") : status == 408 || status == 409 || status == 429 || status >= 500;
    return (Reading){.verdict = retries && !is_about_billing(status, error) ? VERDICT_RETRY : VERDICT_PROBLEM,
                     .reason = arena_format(arena, "%s answered %d: %s", value_text(settings, "url"), status,
                                            said ? fetch_quote(arena, said, key) : "it gave no reason"),
                     .advice = advice_for(arena, settings, status, error),
                     .wait_ms = wait_ms ? MAX(MIN(strtol(wait_ms, NULL, 10), HOUR_MS), 0) : response->retry_after_ms,
                     .metered = true};
}

Reading dialect_read(Arena *arena, Value settings, const char *key, const FetchResponse *response)
{
    if (response->too_large)
        return flawed((Reading){0}, "the reply was far too long");
    /* One that was sent and not answered may be billed all the same. */
    if (!response->status)
        return (Reading){.verdict = VERDICT_RETRY,
                         .reason =
                             arena_format(arena, "%s did not answer: %s", value_text(settings, "url"), response->error),
                         .metered = response->unsent};
    if (response->status != 200)
        return read_error(arena, settings, key, response);
    char *bytes = arena_copy(arena, response->body.text, response->body.count);
    for (char *echo = bytes; key && (echo = strstr(echo, key)); echo += strlen(key))
        memset(echo, '*', strlen(key));
    Value body;
    if (json_decode(arena, bytes, response->body.count, MAX_DEPTH, &body).error)
        body = V_NULL;
    return is_anthropic(settings) ? read_anthropic(arena, body) : read_openai(arena, body);
}
