#include "game/colony/webhook.h"

#include "game/colony/news.h"
#include "game/colony/presence.h"
#include "game/discord/discord.h"

#include <inttypes.h>

#define CHANNEL "colony."

enum { MAX_TEXT_LENGTH = 900 };

static Status set_webhook(Call *call)
{
    Here here;
    TRY(presence_here(call, &here));
    TRY(roster_load_founded(call, here.room->id, &(Roster){NULL}));
    TRY(discord_connect(call, KEY(call->tx, CHANNEL "%s", here.room->id), arg_text(call, "url")));
    return news_tell(call, here.room, "webhook_changed", V_EMPTY_MAP);
}

Status webhook_disconnect(Call *call, const char *colony)
{
    return discord_connect(call, KEY(call->tx, CHANNEL "%s", colony), NULL);
}

Status webhook_is_set(Call *call, const char *colony, bool *is_set)
{
    return discord_is_connected(call, KEY(call->tx, CHANNEL "%s", colony), is_set);
}

Status webhook_post(Call *call, const char *colony, const char *name, const char *text, int64_t at_ms)
{
    Buffer content = {call->arena};
    buffer_format(&content, "**");
    discord_escape(&content, name);
    buffer_format(&content, "** ");
    discord_escape(&content, text_shorten(call->arena, text, MAX_TEXT_LENGTH));
    if (at_ms)
        buffer_format(&content, " <t:%" PRId64 ":R>", at_ms / SECOND_MS);
    return discord_post(call, KEY(call->tx, CHANNEL "%s", colony), buffer_text(&content));
}

Status webhook_failed(Call *call)
{
    Room *room;
    const char *channel = arg_text(call, "channel");
    if (!text_starts(channel, CHANNEL))
        return OK;
    TRY(room_open(call, &COLONY_ROOM, channel + strlen(CHANNEL), &room));
    return news_tell(call, room, "webhook_failed", V_EMPTY_MAP);
}

const Command WEBHOOK_COMMANDS[] = {
    {"colony.set_webhook", "For the founder: gives the colony a Discord webhook.", set_webhook,
     FIELDS({"url", SCHEMA_LINE, "Without it, the colony has none.", .max = 300, .optional = true})},
    {NULL},
};
