#include "game/colony/discord.h"

#include "base/json.h"
#include "base/log.h"
#include "game/colony/kinds.h"
#include "game/colony/news.h"
#include "game/colony/presence.h"
#include "host/time/outbox.h"
#include "host/time/timers.h"

#include <inttypes.h>

enum { TIMEOUT_MS = 10000, MAX_TEXT_LENGTH = 900, NO_PREVIEWS = 4 };

const Table COLONY_WEBHOOKS = {"colony_webhook", 1};             /* colony → its path, "id/token" */
const Table COLONY_WEBHOOK_LIMITS = {"colony_webhook_limit", 1}; /* path, or "" for all → when it is free */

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

static Status set_webhook(Call *call)
{
    Here here;
    TRY(presence_here(call, &here));
    TRY(roster_load_founded(call, here.room->id, &(Roster){NULL}));
    const char *url = arg_text(call, "url"), *path = url ? parse_webhook(call->arena, url) : NULL;
    if (url && !path)
        return refuse(call, "bad_webhook",
                      "That is not a Discord webhook. It should start with https://discord.com/api/webhooks/");
    TRY(path ? tx_put(call->tx, &COLONY_WEBHOOKS, here.room->id, v_text(path))
             : tx_delete(call->tx, &COLONY_WEBHOOKS, here.room->id));
    return news_tell(call, here.room, "webhook_changed", V_EMPTY_MAP);
}

Status discord_is_set(Call *call, const char *colony, bool *is_set)
{
    Value path;
    TRY(tx_get(call->tx, &COLONY_WEBHOOKS, colony, &path));
    *is_set = path.type == VALUE_TEXT;
    return OK;
}

/* The colon is escaped too, which keeps a URL from becoming a link. */
static void append_escaped(Buffer *content, const char *text)
{
    for (; *text; text++) {
        if (strchr("\\*_~`|><#-[]():@", *text))
            buffer_append(content, "\\", 1);
        buffer_append(content, *text == '\n' || *text == '\r' ? " " : text, 1);
    }
}

Status discord_post(Call *call, const char *colony, const char *name, const char *text, int64_t at_ms)
{
    bool is_set;
    TRY(discord_is_set(call, colony, &is_set));
    if (!is_set)
        return OK;
    Buffer content = {call->arena};
    buffer_format(&content, "**");
    append_escaped(&content, name);
    buffer_format(&content, "** ");
    append_escaped(&content, text_shorten(call->arena, text, MAX_TEXT_LENGTH));
    if (at_ms)
        buffer_format(&content, " <t:%" PRId64 ":R>", at_ms / SECOND_MS);
    return outbox_post(call, (Parcel){"colony.discord",
                                      V_MAP({"colony", v_text(colony)}, {"content", v_text(buffer_text(&content))})});
}

static Status hold_back(Call *call)
{
    return tx_put(call->tx, &COLONY_WEBHOOK_LIMITS, arg_text(call, "path"), v_int(call->now_ms + arg_int(call, "ms")));
}

static Status forget(Call *call)
{
    Value path;
    Room *room;
    const char *colony = arg_text(call, "colony");
    TRY(tx_get(call->tx, &COLONY_WEBHOOKS, colony, &path));
    /* The founder may have set another since. */
    if (!text_equal(value_as_text(path), arg_text(call, "path")))
        return OK;
    TRY(tx_delete(call->tx, &COLONY_WEBHOOKS, colony));
    TRY(room_open(call, &COLONY_ROOM, colony, &room));
    return news_tell(call, room, "webhook_failed", V_EMPTY_MAP);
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
        log_warn("Discord refused a post for the colony %s", value_text(delivery->payload, "colony"));
    if (response->status == 0 || response->status == 429 || response->status >= 500)
        outbox_retry(delivery, V_NULL, wait_ms);
    else
        outbox_finish(delivery, V_NULL);
}

static void send_post(Delivery *delivery)
{
    Arena *arena = &delivery->arena;
    const char *base = value_text(colony_config(delivery->host->version), "discord_url");
    Value body = V_MAP({"content", value_get(delivery->payload, "content")},
                       {"allowed_mentions", V_MAP({"parse", V_EMPTY_LIST})}, {"flags", v_int(NO_PREVIEWS)});
    Value headers =
        V_MAP({"Content-Type", v_text("application/json")}, {"User-Agent", v_text("DiscordBot (gristmill, 1)")});
    const char *url =
        arena_format(arena, "%s/api/v10/webhooks/%s?wait=true", base, value_text(delivery->payload, "path"));
    outbox_fetch(delivery, &(FetchRequest){"POST", url, headers, json_encode(arena, body).text, TIMEOUT_MS}, conclude);
}

/* The webhook is looked up at each attempt, so one that has been removed or has died is never used again. */
Status discord_carry(Call *call)
{
    TimerRow timer = *(const TimerRow *)call->data;
    Value payload = value_copy(call->arena, value_get(timer.data, "payload")), path, own_limit, global_limit;
    TRY(tx_get(call->tx, &COLONY_WEBHOOKS, value_text(payload, "colony"), &path));
    if (path.type != VALUE_TEXT)
        return OK;
    TRY(tx_get(call->tx, &COLONY_WEBHOOK_LIMITS, path.text, &own_limit));
    TRY(tx_get(call->tx, &COLONY_WEBHOOK_LIMITS, "", &global_limit));
    timer.due_ms = MAX(value_as_int(own_limit), value_as_int(global_limit));
    if (timer.due_ms > call->now_ms)
        return timer_put(call, timer);
    value_set(call->arena, &payload, "path", path);
    return outbox_deliver(call, payload, send_post);
}

const Command DISCORD_COMMANDS[] = {
    {"colony.set_webhook", "For the founder: gives the colony a Discord webhook.", set_webhook,
     FIELDS({"url", SCHEMA_LINE, "Without it, the colony has none.", .max = 300, .optional = true})},
    {NULL},
};
