/* Chat, within a room or in a channel. */
#include "features/sanctions/sanctions.h"
#include "features/world/avatars.h"
#include "game/chat/channels.h"
#include "game/chat/slash.h"
#include "session/accounts.h"

enum { MAX_LENGTH = 300 };

static const Rate LINES = {.per_second = 1, .burst = 8};

extern const System CHAT_SYSTEM;

static Status say_in_room(Call *call, const char *text)
{
    Avatar *avatar;
    Value player;
    TRY(avatar_require(call, NULL, &avatar));
    TRY(player_object(call, call->player, &player));
    TRY(room_broadcast(call, avatar->room, "chat", V_MAP({"text", v_text(text)}, {"from", player})));
    return call_emit(
        call, "chat.said",
        V_MAP({"player", player}, {"room", room_object(call->arena, avatar->room)}, {"text", v_text(text)}));
}

/* The limit comes last, so that only a line that would be heard counts. Its refusal undoes the sending. */
static Status say(Call *call)
{
    const char *text = arg_text(call, "text"), *channel = arg_text(call, "channel");
    if (!channel && text[0] == '/')
        return slash_run(call, text);
    TRY(sanction_refuse(call, call->player, MUTE));
    TRY(channel ? channel_say(call, channel, text) : say_in_room(call, text));
    if (!limiter_take(host_state(call->host, &CHAT_SYSTEM), call->player, LINES, clock_steady_ms(&call->host->clock)))
        return refuse(call, "too_chatty", "You are writing too fast. Wait a moment.");
    return OK;
}

static void stop(Host *host)
{
    limiter_free(host_state(host, &CHAT_SYSTEM));
}

const System CHAT_SYSTEM = {
    .name = "chat",
    .commands = COMMANDS(
        {.name = "chat.say",
         .doc = "Speaks to the room or a channel. Without a channel, text that starts with `/` is a chat command.",
         .run = say,
         .args = FIELDS({"text", SCHEMA_LINE, .max = MAX_LENGTH},
                        {"channel", SCHEMA_NAME, "One that a mod defines.", .optional = true}),
         .returns = "a chat command's result"},
        {.name = "chat.help",
         .doc = "Lists the chat commands.",
         .run = slash_help,
         .chat = "/help",
         .transient = true}),
    .events = EVENTS({"chat.said", "A player has spoken in a room.",
                      FIELDS(OBJECT("player", "Player", "Who."), OBJECT("room", "Room", "Where."),
                             {"text", SCHEMA_LINE, "What they said."})},
                     {"chat.said_in_channel", "A player has spoken in a channel. Only its members have heard.",
                      FIELDS(OBJECT("player", "Player", "Who."), {"channel", SCHEMA_NAME},
                             {"text", SCHEMA_LINE, "What they said."})}),
    .classes = CLASSES({"Channel", "A chat channel."}),
    .functions = FUNCTION_LISTS(CHANNEL_FUNCTIONS),
    .link = slash_link,
    .state_size = sizeof(Limiter),
    .stop = stop,
    .catalog = slash_catalog,
};
