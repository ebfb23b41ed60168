#include "game/discord/wire.h"

#include "base/clock.h"
#include "base/json.h"
#include "base/text.h"

#define DIGITS "0123456789"
#define THREAD "?thread_id="

enum { TIMEOUT_MS = 10000, NO_PREVIEWS = 4 };

/* The `code` in an error's body. */
enum {
    UNKNOWN_CHANNEL = 10003,
    UNKNOWN_WEBHOOK = 10015,
    CLOUDFLARE_BLOCK = 40333,
    EMPTY_MESSAGE = 50006,
    INVALID_TOKEN = 50027,
    INVALID_BODY = 50035,
    THREAD_ARCHIVED = 50083,
    THREAD_LOCKED = 160005,
    BLOCKED_BY_AUTOMOD = 200000,
    FORUM_NEEDS_THREAD = 220001,
};

const char *const WIRE_CAUSES[] = {"needs_thread", "bad_thread", "other", NULL};

/* What follows "https://discord.com/api/v10/webhooks/", in any of its spellings. */
static const char *skip_prefix(Arena *arena, const char *url)
{
    static const char *const HOSTS[] = {"discord.com", "discordapp.com", "ptb.discord.com", "canary.discord.com"};
    const char *rest = NULL;
    for (size_t i = 0; i < COUNT_OF(HOSTS); i++) {
        const char *start = arena_format(arena, "https://%s/api/", HOSTS[i]);
        rest = text_starts(url, start) ? url + strlen(start) : rest;
    }
    if (rest && rest[0] == 'v' && rest[1 + strspn(rest + 1, DIGITS)] == '/')
        rest = strchr(rest, '/') + 1;
    return rest && text_starts(rest, "webhooks/") ? rest + strlen("webhooks/") : NULL;
}

const char *wire_parse_webhook(Arena *arena, const char *url)
{
    static const char TOKEN[] = DIGITS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_-";
    const char *id = skip_prefix(arena, url + strspn(url, " "));
    size_t id_size = id ? strspn(id, DIGITS) : 0;
    size_t token_size = id_size && id[id_size] == '/' ? strspn(id + id_size + 1, TOKEN) : 0;
    if (!token_size)
        return NULL;
    size_t size = id_size + 1 + token_size;
    const char *query = id + size + strspn(id + size, "/");
    size_t digits = text_starts(query, THREAD) ? strspn(query + strlen(THREAD), DIGITS) : 0;
    size_t query_size = digits ? strlen(THREAD) + digits : 0;
    const char *end = query + query_size;
    return end[strspn(end, " ")] ? NULL : arena_format(arena, "%.*s%.*s", (int)size, id, (int)query_size, query);
}

const char *wire_without_thread(Arena *arena, const char *path)
{
    return arena_copy(arena, path, strcspn(path, "?"));
}

FetchRequest wire_request(Arena *arena, const char *base_url, const char *path, const char *content)
{
    Value headers =
        V_MAP({"Content-Type", v_text("application/json")}, {"User-Agent", v_text("DiscordBot (gristmill, 1)")});
    Value body = V_MAP({"content", v_text(content)}, {"allowed_mentions", V_MAP({"parse", V_EMPTY_LIST})},
                       {"flags", v_int(NO_PREVIEWS)});
    /* Without `wait`, Discord answers 204 even to a post that it goes on to refuse. */
    const char *rest = content ? arena_format(arena, "%s%cwait=true", path, strchr(path, '?') ? '&' : '?')
                               : wire_without_thread(arena, path);
    return (FetchRequest){.method = content ? "POST" : "GET",
                          .url = arena_format(arena, "%s/api/v10/webhooks/%s", base_url, rest),
                          .headers = value_copy(arena, headers),
                          .body = content ? json_encode(arena, body).text : NULL,
                          .timeout_ms = TIMEOUT_MS};
}

/* The status alone says little: a 403 or a 404 with none of Discord's codes comes from Cloudflare or from a proxy. */
static PostVerdict verdict_of(int status, int64_t code)
{
    if (status >= 200 && status < 300)
        return POST_DONE;
    if (status == 429)
        return POST_TOO_FAST;
    if (!status || status >= 500)
        return POST_UNAVAILABLE;
    if (code == UNKNOWN_WEBHOOK || code == INVALID_TOKEN)
        return POST_WEBHOOK_GONE;
    if (code == EMPTY_MESSAGE || code == INVALID_BODY || code == BLOCKED_BY_AUTOMOD || status == 413)
        return POST_REFUSED;
    if (code == CLOUDFLARE_BLOCK || (!code && status != 400))
        return POST_BLOCKED;
    return POST_CHANNEL_REFUSES;
}

static const char *cause_of(const char *path, int64_t code)
{
    bool is_about_thread = code == UNKNOWN_CHANNEL || code == THREAD_ARCHIVED || code == THREAD_LOCKED;
    if (code == FORUM_NEEDS_THREAD)
        return "needs_thread";
    return is_about_thread && strchr(path, '?') ? "bad_thread" : "other";
}

static const char *reason_of(Arena *arena, const char *path, const FetchResponse *response, Value body)
{
    const char *said = value_text(body, "message");
    if (!response->status)
        return arena_format(arena, "no answer: %s", response->error);
    if (!said)
        return arena_format(arena, "HTTP %d, with no message from Discord", response->status);
    return arena_format(arena, "%s (HTTP %d, code %d)", fetch_quote(arena, said, wire_without_thread(arena, path)),
                        response->status, (int)value_int(body, "code"));
}

static int64_t milliseconds(double seconds)
{
    return seconds > 0 ? (int64_t)(MIN(seconds, 3600) * 1000) + 1 : 0;
}

PostAnswer wire_read(Arena *arena, const char *path, const FetchResponse *response)
{
    Value body = fetch_json(arena, response);
    const char *reset = value_text(response->headers, "x-ratelimit-reset-after");
    PostAnswer answer = {.verdict = verdict_of(response->status, value_int(body, "code")),
                         .cause = cause_of(path, value_int(body, "code")),
                         .reason = reason_of(arena, path, response, body)};
    if (reset && text_equal(value_text(response->headers, "x-ratelimit-remaining"), "0"))
        answer.wait_ms = milliseconds(strtod(reset, NULL));
    if (answer.verdict == POST_TOO_FAST) {
        int64_t asked_ms =
            value_has(body, "retry_after") ? milliseconds(value_number(body, "retry_after")) : response->retry_after_ms;
        answer.wait_ms = MAX(MAX(answer.wait_ms, SECOND_MS), asked_ms);
        answer.all_wait = value_bool(body, "global") || value_has(response->headers, "x-ratelimit-global");
    }
    return answer;
}
