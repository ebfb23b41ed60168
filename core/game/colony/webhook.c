#include "game/colony/webhook.h"

#include "base/compose.h"
#include "game/colony/news.h"
#include "game/colony/presence.h"
#include "game/discord/discord.h"
#include "kernel/time/time.h"

#include <inttypes.h>

#define CHANNEL "colony."

enum { MAX_TEXT_LENGTH = 900 };

static Status set_webhook(Call *call)
{
    Here here;
    TRY(presence_as_founder(call, &here, &(Roster){NULL}));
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

static Value escaped(Arena *arena, const char *text)
{
    Buffer content = {arena};
    discord_escape(&content, text);
    return v_text(buffer_text(&content));
}

Status webhook_post(Call *call, const char *colony, const char *layout, const char *name, const char *text,
                    int64_t at_ms)
{
    Arena *arena = call->arena;
    const char *time = at_ms ? arena_format(arena, "<t:%" PRId64 ":R>", time_to_utc_ms(call, at_ms) / SECOND_MS) : "";
    const char *content =
        text_fill(arena, layout,
                  V_MAP({"colony", escaped(arena, name)},
                        {"text", escaped(arena, text_shorten(arena, text, MAX_TEXT_LENGTH))}, {"time", v_text(time)}));
    size_t size = strlen(content);
    while (size && content[size - 1] == ' ')
        size--;
    return discord_post(call, KEY(call->tx, CHANNEL "%s", colony),
                        text_shorten(arena, arena_copy(arena, content, size), DISCORD_MAX_LENGTH));
}

Status webhook_failed(Call *call)
{
    Room *room;
    const char *channel = arg_text(call, "channel");
    if (!text_starts(channel, CHANNEL))
        return OK;
    Status status = room_open(call, &COLONY_ROOM, channel + strlen(CHANNEL), &room);
    if (status.error)
        return status_is(status, "no_such_room") ? OK : status;
    return news_tell(call, room, "webhook_failed", V_EMPTY_MAP);
}

const Command WEBHOOK_COMMANDS[] = {
    {"colony.set_webhook", "For the founder: gives the colony a Discord webhook.", set_webhook,
     FIELDS({"url", SCHEMA_LINE, "Without it, the colony has none.", .max = 300, .optional = true})},
    {NULL},
};
