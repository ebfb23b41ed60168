#include "game/discord/discord.h"

#include "base/json.h"
#include "base/log.h"
#include "kernel/time/outbox.h"
#include "kernel/time/timers.h"

enum { TIMEOUT_MS = 10000, NO_PREVIEWS = 4, MAX_WAITING = 500 };

static const Table WEBHOOKS = {"discord_webhook", 1}; /* channel → its path, "id/token" */
static const Table LIMITS = {"discord_limit", 1};     /* path, or "" for all → when it is free */
static const Table DEAD = {"discord_dead", 1};        /* hash of a path that Discord has refused for good → true */
static const Table POSTS = {"discord_post", 1}; /* channel/number → {number, content}; only the first is on its way */

/* Gives "id/token", or NULL. */
static const char *parse_webhook(Arena *arena, const char *url)
{
    static const char *const HOSTS[] = {"discord.com", "discordapp.com", "ptb.discord.com", "canary.discord.com"};
    static const char DIGITS[] = "0123456789",
                      TOKEN[] = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_-";
    url += strspn(url, " ");
    const char *rest = NULL;
    for (size_t i = 0; i < COUNT_OF(HOSTS); i++) {
        const char *start = arena_format(arena, "https://%s/api/", HOSTS[i]);
        rest = text_starts(url, start) ? url + strlen(start) : rest;
    }
    if (rest && rest[0] == 'v' && rest[1 + strspn(rest + 1, DIGITS)] == '/')
        rest = strchr(rest, '/') + 1;
    if (!rest || !text_starts(rest, "webhooks/"))
        return NULL;
    rest += strlen("webhooks/");
    size_t id = strspn(rest, DIGITS), token = id && rest[id] == '/' ? strspn(rest + id + 1, TOKEN) : 0;
    const char *end = rest + id + 1 + token;
    return token && !end[strspn(end, "/ ")] ? arena_copy(arena, rest, id + 1 + token) : NULL;
}

Status discord_connect(Call *call, const char *channel, const char *url)
{
    if (!version_has_system(call->version, "discord"))
        return refuse_with(call, "system_off", "This server has switched off {system}.", {"system", v_text("discord")});
    const char *path = url ? parse_webhook(call->arena, url) : NULL;
    if (url && !path)
        return refuse(call, "bad_webhook",
                      "That is not a Discord webhook. It should start with https://discord.com/api/webhooks/");
    Value dead = V_NULL;
    if (path)
        TRY(tx_get(call->tx, &DEAD, id_of(call->arena, path, strlen(path)), &dead));
    if (dead.type != VALUE_NULL)
        return refuse(call, "dead_webhook", "Discord has refused that webhook before. Make a new one.");
    return path ? tx_put(call->tx, &WEBHOOKS, channel, v_text(path)) : tx_delete(call->tx, &WEBHOOKS, channel);
}

Status discord_is_connected(Call *call, const char *channel, bool *connected)
{
    Value path;
    TRY(tx_get(call->tx, &WEBHOOKS, channel, &path));
    *connected = path.type == VALUE_TEXT && version_has_system(call->version, "discord");
    return OK;
}

/* The colon is escaped too, which keeps a URL from becoming a link. */
void discord_escape(Buffer *content, const char *text)
{
    for (; *text; text++) {
        if (strchr("\\*_~`|><#-[]():@", *text))
            buffer_append(content, "\\", 1);
        buffer_append(content, *text == '\n' || *text == '\r' ? " " : text, 1);
    }
}

/* The channel's oldest or newest post. Its key is NULL if there is none. */
static Status find_post(Call *call, const char *channel, bool newest, Scan *scan)
{
    *scan = (Scan){&POSTS, KEY(call->tx, "%s/", channel), newest};
    if (!scan_next(call->tx, scan))
        scan->key = NULL;
    return scan->status;
}

static int64_t number_of(const Scan *post)
{
    return value_int(post->value, "number");
}

static Status send_first(Call *call, const char *channel)
{
    Value data = V_MAP({"channel", v_text(channel)});
    return outbox_post(call, (Parcel){"discord.post", data, "discord.posted", data});
}

Status discord_post(Call *call, const char *channel, const char *content)
{
    bool connected;
    Scan oldest, newest;
    TRY(discord_is_connected(call, channel, &connected));
    TRY(find_post(call, channel, false, &oldest));
    TRY(find_post(call, channel, true, &newest));
    int64_t number = newest.key ? number_of(&newest) + 1 : 0;
    if (!connected || (oldest.key && number - number_of(&oldest) >= MAX_WAITING))
        return OK;
    TRY(tx_put(call->tx, &POSTS, KEY(call->tx, "%s/%s", channel, key_number(call->arena, number)),
               V_MAP({"number", v_int(number)}, {"content", v_text(content)})));
    return oldest.key ? OK : send_first(call, channel);
}

/* A post that has only been told to slow down keeps its place. */
static Status send_next(Call *call)
{
    Scan oldest;
    const char *channel = value_text(arg(call, "data"), "channel");
    TRY(find_post(call, channel, false, &oldest));
    if (oldest.key && value_as_int(arg(call, "result")) != 429)
        TRY(tx_delete(call->tx, &POSTS, oldest.key));
    TRY(find_post(call, channel, false, &oldest));
    return oldest.key ? send_first(call, channel) : OK;
}

static Status hold_back(Call *call)
{
    return tx_put(call->tx, &LIMITS, arg_text(call, "path"), v_int(call->now_ms + arg_int(call, "ms")));
}

static Status forget(Call *call)
{
    Value path;
    const char *channel = arg_text(call, "channel");
    TRY(tx_get(call->tx, &WEBHOOKS, channel, &path));
    TRY(tx_put(call->tx, &DEAD, id_of(call->arena, arg_text(call, "path"), arg(call, "path").count), v_bool(true)));
    /* Another may have been set since. */
    if (!text_equal(value_as_text(path), arg_text(call, "path")))
        return OK;
    TRY(tx_delete(call->tx, &WEBHOOKS, channel));
    return call_emit(call, "discord.failed", V_MAP({"channel", v_text(channel)}));
}

static void record(Delivery *delivery, Handler handler, Value args)
{
    Status status = call_transact(&(Call){delivery->host, .arena = &delivery->arena, .args = args}, handler);
    if (status.error)
        log_error("cannot note Discord's answer: %s", status.error->message);
}

static int64_t milliseconds(double seconds)
{
    return seconds > 0 ? (int64_t)(MIN(seconds, 3600) * 1000) + 1 : 0;
}

static void conclude(Delivery *delivery, const FetchResponse *response)
{
    Value path = value_get(delivery->payload, "path"), body = V_NULL;
    const char *reset = value_text(response->headers, "x-ratelimit-reset-after");
    int64_t wait_ms = reset && text_equal(value_text(response->headers, "x-ratelimit-remaining"), "0")
                          ? milliseconds(strtod(reset, NULL))
                          : 0;
    bool is_global = false;
    if (response->status == 429) {
        bool is_json = !json_decode(&delivery->arena, response->body.text, response->body.count, 4, &body).error;
        wait_ms = MAX(MAX(wait_ms, SECOND_MS), is_json && value_has(body, "retry_after")
                                                   ? milliseconds(value_number(body, "retry_after"))
                                                   : response->retry_after_ms);
        is_global = value_bool(body, "global") || value_has(response->headers, "x-ratelimit-global");
    }
    if (wait_ms)
        record(delivery, hold_back, V_MAP({"path", is_global ? v_text("") : path}, {"ms", v_int(wait_ms)}));
    if (response->status == 401 || response->status == 403 || response->status == 404)
        record(delivery, forget, delivery->payload);
    if (response->status == 400)
        log_warn("Discord refused a post to %s", value_text(delivery->payload, "channel"));
    if (response->status == 0 || response->status == 429 || response->status >= 500)
        outbox_retry(delivery, v_int(response->status), wait_ms);
    else
        outbox_finish(delivery, V_NULL);
}

static void send_post(Delivery *delivery)
{
    Arena *arena = &delivery->arena;
    const char *base = value_text(version_config(delivery->host->version, "discord"), "url");
    Value body = V_MAP({"content", value_get(delivery->payload, "content")},
                       {"allowed_mentions", V_MAP({"parse", V_EMPTY_LIST})}, {"flags", v_int(NO_PREVIEWS)});
    Value headers =
        V_MAP({"Content-Type", v_text("application/json")}, {"User-Agent", v_text("DiscordBot (gristmill, 1)")});
    const char *url =
        arena_format(arena, "%s/api/v10/webhooks/%s?wait=true", base, value_text(delivery->payload, "path"));
    outbox_fetch(delivery, &(FetchRequest){"POST", url, headers, json_encode(arena, body).text, TIMEOUT_MS}, conclude);
}

/* The webhook is looked up at each attempt, so one that has been removed or has died is never used again. */
static Status carry(Call *call)
{
    TimerRow timer = *(const TimerRow *)call->data;
    Value payload = value_copy(call->arena, value_get(timer.data, "payload")), path, own_limit, global_limit;
    Scan post;
    TRY(tx_get(call->tx, &WEBHOOKS, value_text(payload, "channel"), &path));
    TRY(find_post(call, value_text(payload, "channel"), false, &post));
    if (path.type != VALUE_TEXT || !post.key)
        return outbox_decline(call, V_NULL);
    TRY(tx_get(call->tx, &LIMITS, path.text, &own_limit));
    TRY(tx_get(call->tx, &LIMITS, "", &global_limit));
    timer.due_ms = MAX(value_as_int(own_limit), value_as_int(global_limit));
    if (timer.due_ms > call->now_ms)
        return timer_put(call, timer);
    value_set(call->arena, &payload, "path", path);
    value_set(call->arena, &payload, "content", value_get(post.value, "content"));
    return outbox_deliver(call, payload, send_post);
}

const System DISCORD_SYSTEM = {
    "discord",
    .events = EVENTS({"discord.failed", "Discord has refused a webhook for good, so it is forgotten.",
                      FIELDS({"channel", SCHEMA_NAME, "Whose it was, such as `\"colony.ID\"`."})}),
    .timers = TIMERS({"discord.post", carry, .carrier = true}, {"discord.posted", send_next}),
    .tables = TABLES(&WEBHOOKS, &LIMITS, &DEAD, &POSTS),
    .config = OF(SCHEMA_RECORD,
                 .fields = FIELDS({"url", SCHEMA_LINE, "Where webhook posts go. Players can never choose the host.",
                                   .max = 200, DEFAULT_TEXT("https://discord.com")})),
};
