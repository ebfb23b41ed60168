#include "features/sanctions/sanctions.h"

#include "features/logins/logins.h"
#include "features/screens/screens.h"
#include "session/accounts.h"
#include "session/roles.h"
#include "session/session.h"

static const Table SANCTIONS = {"sanction", 1}; /* player/kind → {reason, and until_ms unless it is for good} */

/* Null unless it is in force. */
static Status load(Call *call, const char *player, const char *kind, Value *sanction)
{
    TRY(tx_get(call->tx, &SANCTIONS, KEY(call->tx, "%s/%s", player, kind), sanction));
    screen_redraw_at(call, value_int(*sanction, "until_ms"));
    if (value_has(*sanction, "until_ms") && value_int(*sanction, "until_ms") <= call->now_ms)
        *sanction = V_NULL;
    return OK;
}

/* Rounded up to its largest unit. */
static Value time_left(Call *call, Value sanction)
{
    int64_t ms = value_int(sanction, "until_ms") - call->now_ms;
    int64_t unit = ms > DAY_MS ? DAY_MS : ms > HOUR_MS ? HOUR_MS : MINUTE_MS;
    return v_text(ms > 0 ? duration_format(call->arena, (ms + unit - 1) / unit * unit) : "∞");
}

Status sanction_refuse(Call *call, const char *player, const char *kind)
{
    Value sanction;
    TRY(load(call, player, kind, &sanction));
    if (sanction.type == VALUE_NULL)
        return OK;
    bool is_ban = text_equal(kind, BAN);
    const char *reason = value_text(sanction, "reason");
    return refuse_with(call, is_ban ? "banned" : "muted",
                       is_ban ? "This account is banned (time left: {wait}). {reason}"
                              : "You are muted (time left: {wait}). {reason}",
                       {"wait", time_left(call, sanction)}, {"reason", v_text(reason ? reason : "")});
}

static Status find_target(Call *call, const char **player)
{
    TRY(player_find(call, arg_text(call, "player"), player));
    return role_require_above(call, *player);
}

static Status impose(Call *call, const char *kind, const char **player)
{
    TRY(find_target(call, player));
    Value until = value_has(call->args, "duration") ? v_int(call->now_ms + arg_int(call, "duration")) : V_NULL;
    return tx_put(call->tx, &SANCTIONS, KEY(call->tx, "%s/%s", *player, kind),
                  V_MAP({"reason", arg(call, "reason")}, {"until_ms", until}));
}

static Status lift(Call *call, const char *kind)
{
    const char *player;
    TRY(find_target(call, &player));
    return tx_delete(call->tx, &SANCTIONS, KEY(call->tx, "%s/%s", player, kind));
}

static Status dismiss(Call *call, const char *player, bool banned)
{
    TRY(call_send(call, player, "dismissed", V_MAP({"banned", v_bool(banned)}, {"reason", arg(call, "reason")})));
    call_disconnect(call, player, CLOSE_DISMISSED);
    return OK;
}

static Status kick(Call *call)
{
    const char *player;
    TRY(find_target(call, &player));
    if (!session_of(call->host, player))
        return refuse(call, "not_online", "That player is not connected.");
    return dismiss(call, player, false);
}

static Status ban(Call *call)
{
    const char *player;
    TRY(impose(call, BAN, &player));
    TRY(login_end_all(call, player));
    return dismiss(call, player, true);
}

static Status mute(Call *call)
{
    return impose(call, MUTE, &(const char *){NULL});
}

static Status unban(Call *call)
{
    return lift(call, BAN);
}

static Status unmute(Call *call)
{
    return lift(call, MUTE);
}

static Status describe(Call *call)
{
    for (const char *const *kind = NAMES(BAN, MUTE); *kind; kind++) {
        Value sanction;
        TRY(load(call, call->player, *kind, &sanction));
        if (sanction.type != VALUE_NULL)
            TRY(call_add(call, *kind, sanction));
    }
    return OK;
}

static Status lua_is_muted(Call *call)
{
    const char *player;
    Value sanction;
    TRY(player_argument(call, "self", &player));
    TRY(load(call, player, MUTE, &sanction));
    return call_return(call, v_bool(sanction.type != VALUE_NULL));
}

// clang-format off
#define REASON {"reason", SCHEMA_LINE, "They are told this.", .max = 200, .optional = true}
// clang-format on

static const Schema TERMS[] = {
    PLAYER_FIELD,
    {"duration", SCHEMA_DURATION, "Without it, until it is lifted.", SECOND_MS, .optional = true},
    REASON,
    {NULL}};

const System SANCTIONS_SYSTEM = {
    "moderation",
    .commands = COMMANDS(
        {"player.kick", "Disconnects a player, who may come back.", kick, FIELDS(PLAYER_FIELD, REASON), NULL, MODERATOR,
         "/kick player reason"},
        {"player.mute", "Stops a player from chatting.", mute, TERMS, NULL, MODERATOR, "/mute player duration reason"},
        {"player.unmute", "Lifts a mute.", unmute, FIELDS(PLAYER_FIELD), NULL, MODERATOR, "/unmute player"},
        {"player.ban", "Disconnects a player and keeps them out. They keep all that they own.", ban, TERMS, NULL,
         MODERATOR, "/ban player duration reason"},
        {"player.unban", "Lifts a ban.", unban, FIELDS(PLAYER_FIELD), NULL, MODERATOR, "/unban player"}),
    .functions = FUNCTIONS({"Player:is_muted", "Whether they are muted. Ask before you show their words to others.",
                            lua_is_muted, PHASE_READ, FIELDS(SELF("Player")), "boolean"}),
    .tables = TABLES(&SANCTIONS),
    .describe_player = describe,
};
