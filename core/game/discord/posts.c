/* A post that fails for a reason that will pass keeps its place, for up to a day. When Discord cannot be reached, it is
 * tried every ten minutes. When a channel refuses, only its owner can help, and every refusal counts towards a ban of
 * this server's address. So that queue stalls, until there is another post or another webhook. */
#include "game/discord/posts.h"

#include "base/log.h"
#include "game/discord/discord.h"
#include "game/discord/troubles.h"
#include "game/discord/wire.h"
#include "kernel/time/outbox.h"
#include "kernel/time/timers.h"
#include "session/redact.h"

#define REST_MS (10 * MINUTE_MS)
#define STALE_MS DAY_MS

enum { MAX_WAITING = 500 };

const Table DISCORD_WEBHOOKS = {"discord_webhook", 1};
const Table DISCORD_LIMITS = {"discord_limit", 1};
const Table DISCORD_DEAD = {"discord_dead", 1};
const Table DISCORD_POSTS = {"discord_post", 1};
const Table DISCORD_STALLED = {"discord_stalled", 1};

static const char *hash_of(Arena *arena, const char *text)
{
    return id_of(arena, text, strlen(text));
}

/* A row with no reason does not count: it may stand for any 401, 403 or 404. */
Status posts_is_dead(Call *call, const char *path, bool *is_dead)
{
    Value reason;
    TRY(tx_get(call->tx, &DISCORD_DEAD, hash_of(call->arena, wire_without_thread(call->arena, path)), &reason));
    *is_dead = reason.type == VALUE_TEXT;
    return OK;
}

/* The channel's oldest or newest post. Its key is NULL if there is none. */
static Status find_post(Call *call, const char *channel, bool newest, Scan *scan)
{
    *scan = (Scan){.table = &DISCORD_POSTS, .prefix = KEY(call->tx, "%s/", channel), .reverse = newest};
    if (!scan_next(call->tx, scan))
        scan->key = NULL;
    return scan->status;
}

static int64_t number_of(const Scan *post)
{
    return value_int(post->value, "number");
}

static Status send_oldest(Call *call, const char *channel)
{
    Scan oldest;
    Value data = V_MAP({"channel", v_text(channel)});
    TRY(find_post(call, channel, false, &oldest));
    if (!oldest.key)
        return OK;
    return outbox_post(call, (Parcel){.carrier = POST_CARRIER, .payload = data, .reply = POST_REPLY, .data = data});
}

static Status drop_stale(Call *call, const char *channel)
{
    Scan scan = {.table = &DISCORD_POSTS, .prefix = KEY(call->tx, "%s/", channel)};
    while (scan_next(call->tx, &scan) && value_int(scan.value, "at_ms") <= call->now_ms - STALE_MS)
        TRY(tx_delete(call->tx, &DISCORD_POSTS, scan.key));
    return scan.status;
}

Status posts_resume(Call *call, const char *channel)
{
    Value stalled;
    TRY(tx_get(call->tx, &DISCORD_STALLED, channel, &stalled));
    if (stalled.type == VALUE_NULL)
        return OK;
    TRY(tx_delete(call->tx, &DISCORD_STALLED, channel));
    TRY(drop_stale(call, channel));
    return send_oldest(call, channel);
}

Status posts_add(Call *call, const char *channel, const char *content)
{
    Scan oldest, newest;
    TRY(posts_resume(call, channel));
    TRY(find_post(call, channel, false, &oldest));
    TRY(find_post(call, channel, true, &newest));
    int64_t number = newest.key ? number_of(&newest) + 1 : 0;
    if (oldest.key && number - number_of(&oldest) >= MAX_WAITING)
        return OK;
    TRY(tx_put(call->tx, &DISCORD_POSTS, KEY(call->tx, "%s/%s", channel, key_number(call->arena, number)),
               V_MAP({"number", v_int(number)}, {"content", v_text(content)}, {"at_ms", v_int(call->now_ms)})));
    return oldest.key ? OK : send_oldest(call, channel);
}

static Status hold_back(Call *call, const char *webhook, int64_t wait_ms)
{
    return tx_put(call->tx, &DISCORD_LIMITS, webhook, v_int(call->now_ms + wait_ms));
}

static Status forget_webhook(Call *call, const char *channel, const char *webhook, Value reason)
{
    log_warn("Discord has refused the webhook of %s for good: %s", channel, reason.text);
    TRY(tx_put(call->tx, &DISCORD_DEAD, hash_of(call->arena, webhook), reason));
    TRY(tx_delete(call->tx, &DISCORD_LIMITS, webhook));
    TRY(tx_delete(call->tx, &DISCORD_WEBHOOKS, channel));
    TRY(troubles_clear(call, channel));
    return call_emit(call, "discord.failed", V_MAP({"channel", v_text(channel)}));
}

static Status drop_oldest(Call *call, const char *channel)
{
    Scan oldest;
    TRY(find_post(call, channel, false, &oldest));
    return oldest.key ? tx_delete(call->tx, &DISCORD_POSTS, oldest.key) : OK;
}

static Status act_on(Call *call, const char *channel, const char *webhook, Value result)
{
    const char *cause = value_text(result, "cause"), *reason = value_text(result, "reason");
    PostVerdict verdict = (PostVerdict)value_int(result, "verdict");
    switch (verdict) {
    case POST_DONE:
        TRY(troubles_clear(call, WHOLE_SERVER));
        TRY(troubles_clear(call, channel));
        return drop_oldest(call, channel);
    case POST_TOO_FAST:
        return OK;
    case POST_UNAVAILABLE:
    case POST_BLOCKED:
        TRY(troubles_note(call, WHOLE_SERVER, cause, reason));
        TRY(hold_back(call, verdict == POST_BLOCKED ? "" : webhook, REST_MS));
        return drop_stale(call, channel);
    case POST_WEBHOOK_GONE:
        return forget_webhook(call, channel, webhook, value_get(result, "reason"));
    case POST_CHANNEL_REFUSES:
        TRY(troubles_note(call, channel, cause, reason));
        return tx_put(call->tx, &DISCORD_STALLED, channel, v_bool(true));
    case POST_REFUSED:
        break;
    }
    TRY(troubles_note(call, channel, cause, reason));
    return drop_oldest(call, channel);
}

/* A failure of a webhook that has been replaced meanwhile says nothing of the new one, which gets the post. */
Status posts_ended(Call *call)
{
    const char *channel = value_text(arg(call, "data"), "channel");
    Value result = arg(call, "result"), path, stalled;
    TRY(tx_get(call->tx, &DISCORD_WEBHOOKS, channel, &path));
    if (path.type == VALUE_TEXT && text_equal(hash_of(call->arena, path.text), value_text(result, "webhook")))
        TRY(act_on(call, channel, wire_without_thread(call->arena, path.text), result));
    else if (value_int(result, "verdict") == POST_DONE)
        TRY(drop_oldest(call, channel));
    TRY(tx_get(call->tx, &DISCORD_STALLED, channel, &stalled));
    return stalled.type == VALUE_NULL ? send_oldest(call, channel) : OK;
}

static Status note_limit(Call *call)
{
    return hold_back(call, arg_text(call, "webhook"), arg_int(call, "wait_ms"));
}

static void conclude(Delivery *delivery, const FetchResponse *response)
{
    Arena *arena = &delivery->arena;
    const char *path = value_text(delivery->payload, "path");
    PostAnswer answer = wire_read(arena, path, response);
    Value limit = V_MAP({"webhook", v_text(answer.all_wait ? "" : wire_without_thread(arena, path))},
                        {"wait_ms", v_int(answer.wait_ms)});
    Status status =
        answer.wait_ms ? call_transact(&(Call){.host = delivery->host, .arena = arena, .args = limit}, note_limit) : OK;
    if (status.error)
        log_error("cannot note Discord's limit: %s", status.error->message);
    Value result = V_MAP({"verdict", v_int(answer.verdict)}, {"cause", v_text(answer.cause)},
                         {"reason", v_text(answer.reason)}, {"webhook", v_text(hash_of(arena, path))});
    if (answer.verdict == POST_TOO_FAST || answer.verdict == POST_UNAVAILABLE)
        outbox_retry(delivery, result, answer.wait_ms);
    else
        outbox_finish(delivery, result);
}

static void send_post(Delivery *delivery)
{
    FetchRequest request =
        wire_request(&delivery->arena, value_text(version_config(delivery->host->version, "discord"), "url"),
                     value_text(delivery->payload, "path"), value_text(delivery->payload, "content"));
    outbox_fetch(delivery, &request, conclude);
}

/* The webhook is looked up at each attempt, so one that has been removed or has died is never used again. */
Status posts_carry(Call *call)
{
    TimerRow timer = *call->timer;
    Value payload = value_copy(call->arena, value_get(timer.data, "payload")), path, own_limit, global_limit;
    Scan post;
    TRY(tx_get(call->tx, &DISCORD_WEBHOOKS, value_text(payload, "channel"), &path));
    TRY(find_post(call, value_text(payload, "channel"), false, &post));
    if (path.type != VALUE_TEXT || !post.key)
        return outbox_decline(call, V_NULL);
    TRY(tx_get(call->tx, &DISCORD_LIMITS, wire_without_thread(call->arena, path.text), &own_limit));
    TRY(tx_get(call->tx, &DISCORD_LIMITS, "", &global_limit));
    timer.due_ms = MAX(value_as_int(own_limit), value_as_int(global_limit));
    if (timer.due_ms > call->now_ms)
        return timer_put(call, timer);
    value_set(call->arena, &payload, "path", path);
    value_set(call->arena, &payload, "content", value_get(post.value, "content"));
    return outbox_deliver(call, payload, send_post);
}

Status posts_forget_player(Call *call)
{
    SCRATCH(scratch);
    Buffer name = {call->arena};
    if (!arg_text(call, "name"))
        return OK;
    discord_escape(&name, arg_text(call, "name"));
    Scan scan = {.table = &DISCORD_POSTS, .scratch = &scratch};
    while (scan_next(call->tx, &scan))
        if (redact_name(&scratch, &scan.value, buffer_text(&name)))
            TRY(tx_put(call->tx, &DISCORD_POSTS, scan.key, scan.value));
    return scan.status;
}
