#include "game/discord/discord.h"

#include "game/discord/examine.h"
#include "game/discord/posts.h"
#include "game/discord/troubles.h"
#include "game/discord/wire.h"

Status discord_connect(Call *call, const char *channel, const char *url)
{
    if (!version_has_system(call->version, "discord"))
        return refuse_with(call, "system_off", "This server has switched off {system}.", {"system", v_text("discord")});
    const char *path = url ? wire_parse_webhook(call->arena, url) : NULL;
    if (url && !path)
        return refuse(call, "bad_webhook",
                      "That is not a Discord webhook. It should start with https://discord.com/api/webhooks/");
    bool is_dead = false;
    if (path)
        TRY(posts_is_dead(call, path, &is_dead));
    if (is_dead)
        return refuse(call, "dead_webhook", "Discord has refused that webhook before. Make a new one.");
    TRY(path ? tx_put(call->tx, &DISCORD_WEBHOOKS, channel, v_text(path))
             : tx_delete(call->tx, &DISCORD_WEBHOOKS, channel));
    TRY(troubles_clear(call, channel));
    return posts_resume(call, channel);
}

Status discord_is_connected(Call *call, const char *channel, bool *connected)
{
    Value path;
    TRY(tx_get(call->tx, &DISCORD_WEBHOOKS, channel, &path));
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

Status discord_post(Call *call, const char *channel, const char *content)
{
    bool connected;
    TRY(discord_is_connected(call, channel, &connected));
    return connected ? posts_add(call, channel, content) : OK;
}

static Status show_status(Call *call)
{
    Value troubles;
    int64_t webhooks = 0;
    Scan scan = {&DISCORD_WEBHOOKS};
    while (scan_next(call->tx, &scan))
        webhooks++;
    TRY(scan.status);
    TRY(troubles_list(call->tx, &troubles));
    return call_return(call, V_MAP({"webhooks", v_int(webhooks)}, {"troubles", troubles}));
}

static Status lua_trouble(Call *call)
{
    return troubles_find(call->tx, arg_text(call, "channel"), &call->result);
}

const System DISCORD_SYSTEM = {
    "discord",
    "[Discord](discord.md) has what each of its answers leads to.",
    .commands = COMMANDS({"discord.status", "Why posts are not getting through to Discord.", show_status, NULL,
                          "`webhooks`, and `troubles`: up to 50 of `DiscordTrouble`", ADMIN, .transient = true}),
    .functions =
        FUNCTIONS({"discord.trouble", "Why Discord refused a channel's latest post, or `nil`.", lua_trouble, PHASE_READ,
                   FIELDS({"channel", SCHEMA_NAME, "Such as `\"colony.ID\"`."}), "DiscordTrouble?"}),
    .classes = CLASSES({"DiscordTrouble", "Why posts are not getting through.", TROUBLE_FIELDS}),
    .events = EVENTS({"discord.failed", "Discord has refused a webhook for good, so it is forgotten.",
                      FIELDS({"channel", SCHEMA_NAME, "Whose it was, such as `\"colony.ID\"`."})},
                     {"discord.refused", "Discord has refused a post for a new reason. The webhook is kept.",
                      FIELDS({"channel", SCHEMA_NAME, "Whose it is."}, {"cause", SCHEMA_CHOICE, .choices = WIRE_CAUSES},
                             {"reason", SCHEMA_TEXT, "In Discord's words."})}),
    .timers = TIMERS({POST_CARRIER, posts_carry, .carrier = true}, {POST_REPLY, posts_ended}),
    .tables =
        TABLES(&DISCORD_WEBHOOKS, &DISCORD_LIMITS, &DISCORD_DEAD, &DISCORD_POSTS, &DISCORD_STALLED, &DISCORD_TROUBLES),
    .forget_player = posts_forget_player,
    .examine = discord_examine,
    .config = OF(SCHEMA_RECORD,
                 .fields = FIELDS({"url", SCHEMA_LINE, "Where webhook posts go. Players can never choose the host.",
                                   .max = 200, DEFAULT_TEXT("https://discord.com")})),
};
