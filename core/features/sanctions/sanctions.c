#include "features/sanctions/sanctions.h"

#include "features/logins/logins.h"
#include "features/screens/screens.h"
#include "kernel/time/timers.h"
#include "session/accounts.h"
#include "session/locales.h"
#include "session/names.h"
#include "session/notices.h"
#include "session/roles.h"
#include "session/session.h"

/* holder/kind → {reason, and until_ms unless it is for good}. The holder is a player's id.
 *
 * Deleting an account must not shake a sanction off, yet must leave no name behind. So the sanction moves to the holder
 * "name.FINGERPRINT", a hash that the name shares with its look-alikes, where a ban keeps such names from signing
 * up, and a mute goes to whoever next takes one. */
static const Table SANCTIONS = {"sanction", 1};

typedef struct Notice {
    const char *id, *english;
} Notice;

typedef struct Kind {
    const char *name, *code, *refusal;
    Notice imposed, lifted, absent; /* answers for the moderator */
} Kind;

static const Kind KINDS[] = {
    {.name = BAN,
     .code = "banned",
     .refusal = "This account is banned (time left: {wait}). {reason}",
     .imposed = {"has_been_banned", "{name} is banned (time left: {wait})."},
     .lifted = {"has_been_unbanned", "{name} is no longer banned."},
     .absent = {"was_not_banned", "{name} was not banned."}},
    {.name = MUTE,
     .code = "muted",
     .refusal = "You are muted (time left: {wait}). {reason}",
     .imposed = {"has_been_muted", "{name} is muted (time left: {wait})."},
     .lifted = {"has_been_unmuted", "{name} is no longer muted."},
     .absent = {"was_not_muted", "{name} was not muted."}},
};

static const Kind *kind_named(const char *name)
{
    return &KINDS[text_equal(name, MUTE)];
}

static const char *row_of(Call *call, const char *holder, const char *kind)
{
    return KEY(call->tx, "%s/%s", holder, kind);
}

static const char *holder_for_name(Call *call, const char *name)
{
    return KEY(call->tx, "name.%s", name_fingerprint(call->arena, name));
}

/* Null unless it is in force. */
static Status load(Call *call, const char *holder, const char *kind, Value *sanction)
{
    TRY(tx_get(call->tx, &SANCTIONS, row_of(call, holder, kind), sanction));
    screen_redraw_at(call, value_int(*sanction, "until_ms"));
    if (value_has(*sanction, "until_ms") && value_int(*sanction, "until_ms") <= call->now_ms)
        *sanction = V_NULL;
    return OK;
}

/* `{wait, reason}`. The time left is rounded up to its largest unit. */
static Value terms_of(Call *call, Value sanction)
{
    int64_t ms = value_int(sanction, "until_ms") - call->now_ms;
    int64_t unit = ms > DAY_MS ? DAY_MS : ms > HOUR_MS ? HOUR_MS : MINUTE_MS;
    const char *wait = ms > 0 ? duration_format(call->arena, (ms + unit - 1) / unit * unit) : "∞";
    const char *reason = value_text(sanction, "reason");
    if (value_bool(sanction, "inherited"))
        reason = translate(call->arena, call->version, call_locale(call),
                           notice_words(call->arena, "sanction_came_with_name",
                                        "It came with this name, from a deleted account. A moderator can lift it.",
                                        V_EMPTY_MAP));
    return value_copy(call->arena, V_MAP({"wait", v_text(wait)}, {"reason", v_text(reason ? reason : "")}));
}

Status sanction_refuse(Call *call, const char *player, const char *kind)
{
    Value sanction;
    TRY(load(call, player, kind, &sanction));
    if (sanction.type == VALUE_NULL)
        return OK;
    return refusal_with(call->arena, kind_named(kind)->code, kind_named(kind)->refusal, terms_of(call, sanction));
}

Status sanction_is_permanent(Call *call, const char *player, const char *kind, bool *is_permanent)
{
    Value sanction;
    TRY(load(call, player, kind, &sanction));
    *is_permanent = sanction.type != VALUE_NULL && !value_has(sanction, "until_ms");
    return OK;
}

static Status answer(Call *call, Notice notice, const char *name, Value values)
{
    value_add(call->arena, &values, "name", v_text(name));
    Value words = notice_words(call->arena, notice.id, notice.english, values);
    return call_add(call, "answer", v_text(translate(call->arena, call->version, call_locale(call), words)));
}

static Status find_target(Call *call, Account *target)
{
    const char *player;
    TRY(player_find(call, arg_text(call, "player"), &player));
    TRY(role_require_above(call, player));
    TRY(player_require_undeleted(call, player));
    return account_load(call, player, target);
}

static Status impose(Call *call, const Account *target, const char *kind, Value *terms)
{
    Value until = value_has(call->args, "duration") ? v_int(call->now_ms + arg_int(call, "duration")) : V_NULL;
    Value sanction = V_MAP({"reason", arg(call, "reason")}, {"until_ms", until});
    *terms = terms_of(call, sanction);
    TRY(tx_put(call->tx, &SANCTIONS, row_of(call, target->id, kind), sanction));
    return answer(call, kind_named(kind)->imposed, target->name, *terms);
}

/* From a player, or from a name that a deleted account has left it on. `*freed` is who had it, or NULL. */
static Status lift(Call *call, const char *kind, const char **freed)
{
    Account target = {.name = arg_text(call, "player")};
    Value sanction;
    Status found = find_target(call, &target);
    if (found.error && !status_is(found, "unknown_player"))
        return found;
    const char *holder = found.error ? holder_for_name(call, target.name) : target.id;
    TRY(load(call, holder, kind, &sanction));
    bool had = sanction.type != VALUE_NULL;
    if (found.error && !had)
        return found;
    *freed = had ? target.id : NULL;
    TRY(tx_delete(call->tx, &SANCTIONS, row_of(call, holder, kind)));
    return answer(call, had ? kind_named(kind)->lifted : kind_named(kind)->absent, target.name, V_EMPTY_MAP);
}

static Status dismiss(Call *call, const char *player, bool banned)
{
    TRY(call_send(call, player, "dismissed", V_MAP({"banned", v_bool(banned)}, {"reason", arg(call, "reason")})));
    call_disconnect(call, player, CLOSE_DISMISSED);
    return OK;
}

static Status kick(Call *call)
{
    Account target;
    TRY(find_target(call, &target));
    if (!session_of(call->host, target.id))
        return refuse(call, "not_online", "That player is not connected.");
    TRY(dismiss(call, target.id, false));
    return answer(call, (Notice){"has_been_kicked", "{name} has been disconnected."}, target.name, V_EMPTY_MAP);
}

static Status ban(Call *call)
{
    Account target;
    TRY(find_target(call, &target));
    TRY(role_require_another_admin(call, target.id));
    TRY(impose(call, &target, BAN, &(Value){VALUE_NULL}));
    TRY(login_end_all(call, target.id, LOGOUT_BANNED));
    return dismiss(call, target.id, true);
}

static Status mute(Call *call)
{
    Account target;
    Value terms;
    TRY(find_target(call, &target));
    TRY(impose(call, &target, MUTE, &terms));
    return notice_send(
        call, target.id, "bad",
        notice_words(call->arena, "you_are_muted", "A moderator has muted you (time left: {wait}). {reason}", terms));
}

static Status unban(Call *call)
{
    return lift(call, BAN, &(const char *){NULL});
}

static Status unmute(Call *call)
{
    const char *freed = NULL;
    TRY(lift(call, MUTE, &freed));
    return notice_send(call, freed, "good",
                       notice_words(call->arena, "you_are_unmuted", "You can chat again.", V_EMPTY_MAP));
}

/* The reason is left behind, since it may name the player. With no name, the sanctions are only removed. */
static Status forget_player(Call *call)
{
    for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
        Value sanction;
        TRY(load(call, call->player, KINDS[i].name, &sanction));
        TRY(tx_delete(call->tx, &SANCTIONS, row_of(call, call->player, KINDS[i].name)));
        if (sanction.type == VALUE_NULL || !arg_text(call, "name"))
            continue;
        const char *row = row_of(call, holder_for_name(call, arg_text(call, "name")), KINDS[i].name);
        TRY(tx_put(call->tx, &SANCTIONS, row, V_MAP({"until_ms", value_get(sanction, "until_ms")})));
        TRY(value_has(sanction, "until_ms")
                ? timer_set(call, "sanction.expire", row, value_int(sanction, "until_ms"), v_text(row))
                : timer_cancel(call, "sanction.expire", row));
    }
    return OK;
}

static Status expire(Call *call)
{
    return tx_delete(call->tx, &SANCTIONS, call->args.text);
}

Status sanctions_inherit(Call *call, const char *player)
{
    Account account;
    TRY(account_load(call, player, &account));
    const char *holder = holder_for_name(call, account.name);
    Value banned, muted;
    TRY(load(call, holder, BAN, &banned));
    if (banned.type != VALUE_NULL)
        return refuse(call, "name_banned", "That name, or one that looks like it, is banned here.");
    TRY(load(call, holder, MUTE, &muted));
    if (muted.type == VALUE_NULL)
        return OK;
    value_set(call->arena, &muted, "inherited", v_bool(true));
    TRY(tx_put(call->tx, &SANCTIONS, row_of(call, player, MUTE), muted));
    return tx_delete(call->tx, &SANCTIONS, row_of(call, holder, MUTE));
}

static Status describe(Call *call)
{
    for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
        Value sanction;
        TRY(load(call, call->player, KINDS[i].name, &sanction));
        if (sanction.type != VALUE_NULL)
            TRY(call_add(call, KINDS[i].name, sanction));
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
#define ANSWER "`answer`, a sentence that says what was done"

static const Schema TERMS[] = {
    PLAYER_FIELD,
    {"duration", SCHEMA_DURATION, "Without it, until it is lifted.", .min = SECOND_MS, .optional = true},
    REASON,
    {NULL}};

static const Command COMMAND_LIST[] = {
    {.name = "player.kick",
     .doc = "Disconnects a player, who may come back.",
     .run = kick,
     .args = FIELDS(PLAYER_FIELD, REASON),
     .returns = ANSWER,
     .role = MODERATOR,
     .chat = "/kick player reason"},
    {.name = "player.mute",
     .doc = "Stops a player from chatting.",
     .run = mute,
     .args = TERMS,
     .returns = ANSWER,
     .role = MODERATOR,
     .chat = "/mute player duration reason"},
    {.name = "player.unmute",
     .doc = "Lifts a mute.",
     .run = unmute,
     .args = FIELDS(PLAYER_FIELD),
     .returns = ANSWER,
     .role = MODERATOR,
     .chat = "/unmute player"},
    {.name = "player.ban",
     .doc = "Disconnects a player and keeps them out. They keep all that they own.",
     .run = ban,
     .args = TERMS,
     .returns = ANSWER,
     .role = MODERATOR,
     .chat = "/ban player duration reason"},
    {.name = "player.unban",
     .doc = "Lifts a ban.",
     .run = unban,
     .args = FIELDS(PLAYER_FIELD),
     .returns = ANSWER,
     .role = MODERATOR,
     .chat = "/unban player"},
    {NULL},
};

const System SANCTIONS_SYSTEM = {
    .name = "moderation",
    .commands = COMMAND_LISTS(COMMAND_LIST),
    .functions = FUNCTIONS({.name = "Player:is_muted",
                            .doc = "Whether they are muted. Ask before you show their words to others.",
                            .run = lua_is_muted,
                            .phase = PHASE_READ,
                            .params = FIELDS(SELF("Player")),
                            .returns = "boolean"}),
    .timers = TIMERS({.name = "sanction.expire", .run = expire}),
    .tables = TABLES(&SANCTIONS),
    .describe_player = describe,
    .forget_player = forget_player,
    .export_player = describe,
};
