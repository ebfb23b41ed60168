#include "game/ai/dialects.h"

#include "base/clock.h"
#include "base/json.h"
#include "base/text.h"

enum { MAX_DEPTH = 16, MAX_QUOTED_LENGTH = 200, MAX_TOKENS = 100000000 };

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

static Value openai_body(Arena *arena, Value settings, Value question)
{
    Value schema =
        V_MAP({"name", v_text("answer")}, {"strict", v_bool(true)}, {"schema", value_get(question, "schema")});
    return json_encode(arena,
                       V_MAP({"model", value_get(settings, "model")}, {"max_tokens", value_get(question, "max_tokens")},
                             {"messages", V_LIST(message(arena, "system", question), message(arena, "user", question))},
                             {"response_format", V_MAP({"type", v_text("json_schema")}, {"json_schema", schema})}));
}

FetchRequest dialect_request(Arena *arena, Value settings, const char *key, Value question)
{
    bool anthropic = is_anthropic(settings);
    Value headers = V_EMPTY_MAP, body = (anthropic ? anthropic_body : openai_body)(arena, settings, question);
    value_add(arena, &headers, "content-type", v_text("application/json"));
    if (anthropic) {
        value_add(arena, &headers, "anthropic-version", value_get(settings, "version"));
        value_add(arena, &headers, "x-api-key", v_text(key));
    } else if (key) {
        value_add(arena, &headers, "authorization", v_text(arena_format(arena, "Bearer %s", key)));
    }
    const char *url =
        arena_format(arena, "%s/v1/%s", value_text(settings, "url"), anthropic ? "messages" : "chat/completions");
    return (FetchRequest){"POST", url, headers, body.text, (int)value_int(settings, "timeout")};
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

static const char *advice(Arena *arena, Value settings, int status, Value error)
{
    const char *said = value_text(error, "message") ? value_text(error, "message") : value_as_text(error);
    if (status == 401 || status == 403)
        return arena_format(arena, "it refuses the key; check %s in the server's environment, and restart",
                            dialect_key_name(settings));
    if (status == 404)
        return arena_format(arena, "it has no model \"%s\"; check ai.model and ai.url", value_text(settings, "model"));
    if (status == 402 || status == 429)
        return "the account has reached its spending limit, or has a billing problem";
    return arena_format(arena, "it says: %s", said ? text_shorten(arena, said, MAX_QUOTED_LENGTH) : "nothing more");
}

static Reading read_error(Arena *arena, Value settings, const FetchResponse *response, Value body)
{
    int status = response->status;
    Value error = value_get(body, "error");
    const char *code = value_text(value_get(error, "details"), "error_code"),
               *told = value_text(response->headers, "x-should-retry"),
               *wait_ms = value_text(response->headers, "retry-after-ms");
    bool retries = status == 408 || status == 409 || status >= 500 ||
                   (status == 429 && !(code && text_ends(code, "spend_limit_reached")));
    if (text_equal(told, "true") || text_equal(told, "false"))
        retries = text_equal(told, "true");
    const char *reason = arena_format(arena, "%s answered %d", value_text(settings, "url"), status);
    return (Reading){retries ? VERDICT_RETRY : VERDICT_PROBLEM,
                     .reason = retries ? reason
                                       : arena_format(arena, "%s: %s", reason, advice(arena, settings, status, error)),
                     .wait_ms = wait_ms ? MAX(MIN(strtol(wait_ms, NULL, 10), HOUR_MS), 0) : response->retry_after_ms,
                     .metered = true};
}

Reading dialect_read(Arena *arena, Value settings, const char *key, const FetchResponse *response)
{
    if (response->too_large)
        return flawed((Reading){0}, "the reply was far too long");
    /* One that was sent and not answered may be billed all the same. */
    if (!response->status)
        return (Reading){VERDICT_RETRY,
                         .reason =
                             arena_format(arena, "%s did not answer: %s", value_text(settings, "url"), response->error),
                         .metered = response->unsent};
    char *bytes = arena_copy(arena, response->body.text, response->body.count);
    for (char *echo = bytes; key && (echo = strstr(echo, key)); echo += strlen(key))
        memset(echo, '*', strlen(key));
    Value body;
    if (json_decode(arena, bytes, response->body.count, MAX_DEPTH, &body).error)
        body = V_NULL;
    if (response->status != 200)
        return read_error(arena, settings, response, body);
    return is_anthropic(settings) ? read_anthropic(arena, body) : read_openai(arena, body);
}
