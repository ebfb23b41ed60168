#include "game/enchant/feed.h"

#include "game/discord/discord.h"
#include "game/enchant/catalogue.h"
#include "kernel/time/timers.h"
#include "store/serial.h"

#include <inttypes.h>

#define CHANNEL "enchant"

/* At four bytes a character, one line always fits a post. */
enum { MAX_LINE_LENGTH = 400 };

const Table FEED_LINES = {"enchant_feed", 1}; /* number → Markdown */

static Status post_later(Call *call)
{
    TimerRow waiting;
    TRY(timer_get(call, "enchant.feed", CHANNEL, &waiting));
    int64_t due_ms = call->now_ms + value_int(enchant_config(call->version), "feed_every");
    return waiting.handler ? OK : timer_set(call, "enchant.feed", CHANNEL, due_ms, V_NULL);
}

Status feed_add(Call *call, const char *text)
{
    bool connected;
    TRY(discord_is_connected(call, CHANNEL, &connected));
    if (!connected)
        return OK;
    Buffer line = {call->arena};
    buffer_format(&line, "<t:%" PRId64 ":T> ", call->now_ms / SECOND_MS);
    discord_escape(&line, text_shorten(call->arena, text, MAX_LINE_LENGTH));
    TRY(serial_append(call->tx, &FEED_LINES, v_text(buffer_text(&line)), &(int64_t){0}));
    return post_later(call);
}

Status feed_post(Call *call)
{
    Buffer content = {call->arena};
    Scan scan = {&FEED_LINES};
    while (scan_next(call->tx, &scan) && content.size + 1 + scan.value.count <= DISCORD_MAX_LENGTH) {
        buffer_format(&content, "%s%s", content.size ? "\n" : "", scan.value.text);
        TRY(tx_delete(call->tx, &FEED_LINES, scan.key));
    }
    TRY(scan.status);
    if (scan.key)
        TRY(post_later(call));
    return content.size ? discord_post(call, CHANNEL, buffer_text(&content)) : OK;
}

static Status set_webhook(Call *call)
{
    return discord_connect(call, CHANNEL, arg_text(call, "url"));
}

static Status lua_has_webhook(Call *call)
{
    bool connected;
    TRY(discord_is_connected(call, CHANNEL, &connected));
    return call_return(call, v_bool(connected));
}

const Command FEED_COMMANDS[] = {
    {"enchant.set_webhook", "Sends the enchant log to a Discord webhook.", set_webhook,
     FIELDS({"url", SCHEMA_LINE, "Without it, the log is sent nowhere.", .max = 300, .optional = true, .secret = true}),
     NULL, ADMIN},
    {NULL},
};

const Function FEED_FUNCTIONS[] = {
    {"enchant.has_webhook", "Whether the log goes to Discord.", lua_has_webhook, PHASE_READ, NULL, "boolean"},
    {NULL},
};
