#include "game/chat/channels.h"

#include "kernel/lua/callbacks.h"
#include "session/accounts.h"
#include "session/session.h"

/* The ids of those who share the channel with this Player, each once. It is empty unless the player is among them. */
static Status audience_of(Call *call, const Definition *channel, Value player, Value *ids)
{
    Value members;
    TRY(script_call(call, channel->function, V_LIST(player), &members));
    bool is_list =
        members.type == VALUE_LIST || members.type == VALUE_NULL || (members.type == VALUE_BOOL && !members.boolean);
    Map seen = {0};
    *ids = V_EMPTY_LIST;
    EACH_ITEM (member, members) {
        const char *id = value_is(*member, "Player") ? value_text(*member, "id") : NULL;
        is_list &= id != NULL;
        if (!id || map_get(&seen, id))
            continue;
        map_put(&seen, id, &seen);
        value_push(call->arena, ids, v_text(id));
    }
    map_free(&seen, NULL);
    if (!is_list)
        return mistake(call, "%s: a channel's members must be a list of Players, or nil", channel->function->where);
    if (!value_lists(*ids, value_text(player, "id")))
        *ids = V_EMPTY_LIST;
    return OK;
}

static Status send_line(Call *call, const Definition *channel, Value ids, Value from, Value text)
{
    return call_broadcast(call, ids, "chat",
                          V_MAP({"text", text}, {"from", from}, {"channel", v_text(channel->name)},
                                {"label", value_get(channel->data, "label")},
                                {"color", value_get(channel->data, "color")}));
}

Status channel_say(Call *call, const char *name, const char *text)
{
    const Definition *channel = version_find(call->version, "channel", name);
    Value player, ids = V_EMPTY_LIST;
    TRY(player_object(call, call->player, &player));
    if (channel)
        TRY(audience_of(call, channel, player, &ids));
    if (!ids.count)
        return refuse(call, "not_in_channel", "You are not in that channel.");
    TRY(send_line(call, channel, ids, player, v_text(text)));
    return call_emit(call, "chat.said_in_channel",
                     V_MAP({"player", player}, {"channel", v_text(name)}, {"text", v_text(text)}));
}

static Status lua_channel(Call *call)
{
    Value options = arg(call, "options");
    const char *chat = value_text(options, "chat");
    if (chat[0] != '/' || !text_is_name(chat + 1))
        return mistake(call, "gm.channel: write chat as a slash and a name, as in \"/g\"");
    call->result = value_object(call->arena, "Channel", V_MAP({"name", arg(call, "name")}));
    return version_define(
        call, "channel",
        (Definition){.name = arg_text(call, "name"), .function = arg(call, "members").function, .data = options});
}

static Status lua_tell(Call *call)
{
    const char *name = value_text(arg(call, "self"), "name"), *id;
    const Definition *channel = name ? version_find(call->version, "channel", name) : NULL;
    Value ids, text = arg(call, "text");
    if (!channel || channel->mod != call->mod)
        return mistake(call, "only the mod that defined a channel may use it; export a function that does");
    TRY(player_argument(call, "member", &id));
    TRY(audience_of(call, channel, arg(call, "member"), &ids));
    bool is_number = text.type == VALUE_INT || text.type == VALUE_REAL;
    return send_line(call, channel, ids, V_NULL, is_number ? v_text(value_describe(call->arena, text)) : text);
}

const Function CHANNEL_FUNCTIONS[] = {
    {.name = "channel",
     .doc =
         "Defines a chat channel, which reaches players in any room. Mutes, the limit on lines and hooks on `chat.say` "
         "apply to it. `members` gives those who share it with a player, that player included, or `nil` if they are "
         "not in it.",
     .run = lua_channel,
     .phase = PHASE_LOAD,
     .params = FIELDS(
         {"name", SCHEMA_NAME},
         {"options", SCHEMA_RECORD, .type_name = "ChannelOptions",
          .fields = FIELDS(
              {"label", SCHEMA_WORDS, "Shown before each line.", .max = 20},
              {"chat", SCHEMA_LINE, "The chat command that speaks there, as in `\"/g\"`.", .min = 1, .max = 40},
              {"doc", SCHEMA_WORDS, "What `/help` says of it. By default, its label.", .max = 200, .optional = true},
              {"color", SCHEMA_COLOR, "Of its label.", DEFAULT_TEXT("#62cbe6")})},
         CALLBACK("members", "fun(player: Player): Player[]?", NULL)),
     .returns = "Channel"},
    {.name = "Channel:tell",
     .doc = "Writes a line of the server's to all who share the channel with this member.",
     .run = lua_tell,
     .phase = PHASE_WRITE,
     .params = FIELDS(SELF("Channel"), OBJECT("member", "Player", NULL), {"text", SCHEMA_WORDS, .max = 500})},
    {NULL},
};
