#include "game/enchant/feed.h"

#include "game/discord/discord.h"
#include "game/enchant/catalogue.h"
#include "kernel/time/time.h"
#include "kernel/time/timers.h"
#include "session/locales.h"
#include "session/mentions.h"
#include "store/serial.h"

#include <inttypes.h>

#define CHANNEL "enchant"

/* At four bytes a character, one line always fits a post. */
enum { MAX_LINE_LENGTH = 400 };

const Table FEED_LINES = {"enchant_feed", 1}; /* number → {time, words}, or a line of Markdown */

static Status post_later(Call *call)
{
    TimerRow waiting;
    TRY(timer_get(call, "enchant.feed", CHANNEL, &waiting));
    int64_t due_ms = call->now_ms + value_int(enchant_config(call->version), "feed_every");
    return waiting.handler ? OK : timer_set(call, "enchant.feed", CHANNEL, due_ms, V_NULL);
}

static Status lua_post(Call *call)
{
    bool connected;
    TRY(discord_is_connected(call, CHANNEL, &connected));
    if (!connected)
        return OK;
    Value line = V_MAP({"time", v_int(time_to_utc_ms(call, call->now_ms) / SECOND_MS)},
                       {"words", mentions_to_ids(call->arena, arg(call, "text"))});
    TRY(serial_append(call->tx, &FEED_LINES, line, &(int64_t){0}));
    return post_later(call);
}

static Status to_markdown(Call *call, Value *line)
{
    if (line->type == VALUE_TEXT)
        return OK;
    TRY(mentions_to_players(call, line));
    const char *words = translate(call->arena, call->version, NULL, value_get(*line, "words"));
    Buffer text = {call->arena};
    buffer_format(&text, "<t:%" PRId64 ":T> ", value_int(*line, "time"));
    discord_escape(&text, text_shorten(call->arena, words, MAX_LINE_LENGTH));
    *line = v_text(buffer_text(&text));
    return OK;
}

Status feed_post(Call *call)
{
    Buffer content = {call->arena};
    Scan scan = {&FEED_LINES};
    while (scan_next(call->tx, &scan)) {
        Value line = scan.value;
        TRY(to_markdown(call, &line));
        if (content.size + 1 + line.count > DISCORD_MAX_LENGTH)
            break;
        buffer_format(&content, "%s%s", content.size ? "\n" : "", line.text);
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
    {"enchant.post",
     "Adds a line to the log's feed on Discord, if it has one. Nothing in it can ping or format. Pass players to "
     "`gm.t` whole: they are named only as the line goes out.",
     lua_post, PHASE_WRITE, FIELDS({"text", SCHEMA_WORDS, .max = 2000})},
    {"enchant.has_webhook", "Whether the log goes to Discord.", lua_has_webhook, PHASE_READ, NULL, "boolean"},
    {NULL},
};
