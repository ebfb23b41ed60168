#include "session/roles.h"

#include "session/accounts.h"
#include "session/names.h"
#include "session/notices.h"
#include "session/session.h"

enum { MAX_ROLES = 32 };

Status role_held(Call *call, const char *player, const char *role, bool *held)
{
    Account account;
    TRY(account_load(call, player, &account));
    *held = value_lists(account.roles, role) || value_lists(account.roles, ADMIN);
    return OK;
}

Status role_require(Call *call, const char *player, const char *role)
{
    bool held;
    TRY(role_held(call, player, role, &held));
    return held ? OK : refuse_with(call, "forbidden", "That needs the {role} role.", {"role", v_text(role)});
}

Status role_require_above(Call *call, const char *player)
{
    bool is_admin, is_staff, by_admin;
    if (!call->player)
        return OK;
    TRY(role_held(call, player, ADMIN, &is_admin));
    TRY(role_held(call, player, MODERATOR, &is_staff));
    TRY(role_held(call, call->player, ADMIN, &by_admin));
    return is_admin || (is_staff && !by_admin) ? refuse(call, "outranked", "That player's role is not below yours.")
                                               : OK;
}

/* Bans belong to a higher layer, which tells of them when it describes a player. */
static Status is_banned(Call *call, const char *player, bool *banned)
{
    Call about = *call;
    about.player = player;
    about.result = V_EMPTY_MAP;
    TRY(call_systems(&about, HOOK(describe_player)));
    *banned = value_has(about.result, "ban");
    return OK;
}

Status role_require_another_admin(Call *call, const char *player)
{
    SCRATCH(scratch);
    Account account;
    TRY(account_load(call, player, &account));
    if (!value_lists(account.roles, ADMIN))
        return OK;
    Scan scan = {.table = &ACCOUNTS, .scratch = &scratch};
    while (scan_next(call->tx, &scan)) {
        bool banned;
        if (text_equal(scan.key, player) || !value_lists(value_get(scan.value, "roles"), ADMIN))
            continue;
        TRY(is_banned(call, arena_text(call->arena, scan.key), &banned));
        if (!banned)
            return OK;
    }
    TRY(scan.status);
    return refuse_with(call, "last_admin", "{name} is the only admin. Make someone else an admin first.",
                       {"name", v_text(account.name)});
}

/* The name in each `has_role("name")` of a script. */
static void add_roles_in_source(Arena *arena, Value source, Value *roles)
{
    static const char CALL[] = "has_role(";
    const char *end = source.text + source.count;
    for (const char *at = source.text; (at = memmem(at, (size_t)(end - at), CALL, strlen(CALL)));) {
        at += strlen(CALL);
        const char *close =
            at < end && (*at == '"' || *at == '\'') ? memchr(at + 1, *at, (size_t)(end - at - 1)) : NULL;
        const char *role = close ? arena_copy(arena, at + 1, (size_t)(close - at - 1)) : "";
        if (text_is_name(role))
            value_push(arena, roles, v_text(role));
    }
}

/* Those that the core, a command, a screen or a script asks for. */
static Value known_roles(Call *call)
{
    Value roles = V_EMPTY_LIST;
    value_push(call->arena, &roles, v_text(ADMIN));
    value_push(call->arena, &roles, v_text(MODERATOR));
    EACH_DEFINITION (command, call->version, "command")
        if (((const Command *)command->spec)->role)
            value_push(call->arena, &roles, v_text(((const Command *)command->spec)->role));
    EACH_DEFINITION (screen, call->version, "screen")
        if (value_has(screen->data, "role"))
            value_push(call->arena, &roles, value_get(screen->data, "role"));
    EACH_ENTRY (file, call->version->sources.scripts)
        if (text_ends(file->key, ".lua") && file->value.count)
            add_roles_in_source(call->arena, file->value, &roles);
    return roles;
}

Status role_check_argument(Call *call)
{
    const char *role = arg_text(call, "role");
    Value known = known_roles(call);
    if (value_lists(known, role) || value_bool(call->args, "new"))
        return OK;
    Guess guess = {.typo = name_fold(call->arena, role)};
    EACH_ITEM (each, known)
        guess_offer(&guess, each->text);
    if (guess.best)
        return refuse_with(call, "unknown_role", "There is no role {role}. Did you mean {guess}?",
                           {"role", v_text(role)}, {"guess", v_text(guess.best)});
    return call_add(call, "warning",
                    v_text(arena_format(call->arena, "no command, screen or script asks for the role \"%s\"", role)));
}

static void update_session(Call *call)
{
    Session *session = session_of(call->host, call->player);
    if (session)
        session->admin = value_lists(call->args, ADMIN);
}

static Status tell_of_change(Call *call, const Account *account, bool given)
{
    Value values = V_MAP({"role", arg(call, "role")});
    Value words = given ? notice_words(call->arena, "role_given", "You have been given the role {role}.", values)
                        : notice_words(call->arena, "role_taken", "You no longer have the role {role}.", values);
    Call changed = *call;
    changed.player = account->id;
    changed.args = account->roles;
    call_on_commit(&changed, update_session, NO_CALL_DATA);
    TRY(notice_send(call, account->id, "info", words));
    return call_send(call, account->id, "catalog.changed", V_EMPTY_MAP);
}

static Status change_role(Call *call, const char *player, bool give)
{
    Account account;
    TRY(account_load(call, player, &account));
    bool had = value_lists(account.roles, arg_text(call, "role"));
    Value roles = V_EMPTY_LIST;
    EACH_ITEM (role, account.roles)
        if (!text_equal(role->text, arg_text(call, "role")))
            value_push(call->arena, &roles, *role);
    if (give)
        value_push(call->arena, &roles, arg(call, "role"));
    if (roles.count > MAX_ROLES)
        return refusal(call->arena, "too_many_roles", "a player may have at most %d roles", MAX_ROLES);
    account.roles = roles;
    TRY(account_save(call, &account));
    if (had != give)
        TRY(tell_of_change(call, &account, give));
    return call_add(call, "roles", roles);
}

static Status grant_role(Call *call)
{
    const char *player;
    TRY(player_find(call, arg_text(call, "player"), &player));
    TRY(player_require_undeleted(call, player));
    TRY(role_check_argument(call));
    return change_role(call, player, true);
}

/* The command line may take the last admin's role, since it can give it back. */
static Status take_role(Call *call)
{
    const char *player;
    TRY(player_find(call, arg_text(call, "player"), &player));
    if (!text_equal(player, call->player))
        TRY(role_require_above(call, player));
    else if (text_equal(arg_text(call, "role"), ADMIN))
        TRY(role_require_another_admin(call, player));
    return change_role(call, player, false);
}

static Status list_roles(Call *call)
{
    Value roles = V_EMPTY_LIST;
    EACH_ITEM (role, known_roles(call))
        if (!value_lists(roles, role->text))
            value_push(call->arena, &roles, *role);
    return call_add(call, "roles", roles);
}

static Status lua_has_role(Call *call)
{
    const char *id;
    bool held;
    TRY(player_argument(call, "self", &id));
    TRY(role_held(call, id, arg_text(call, "role"), &held));
    return call_return(call, v_bool(held));
}

static Status lua_is_developer(Call *call)
{
    const char *id;
    TRY(player_argument(call, "self", &id));
    tx_note_read(call->tx, &PRESENCE, id);
    tx_note_read(call->tx, &ACCOUNTS, id);
    return call_return(call, v_bool(session_is_developer(session_of(call->host, id))));
}

// clang-format off
#define ROLE_FIELD {"role", SCHEMA_NAME, "`admin`, `moderator`, or any that a mod asks for."}
// clang-format on

const System ROLES_SYSTEM = {
    .name = "roles",
    .commands = COMMANDS({.name = "role.grant",
                          .doc = "Gives a player a role. It refuses one that looks like a typo.",
                          .run = grant_role,
                          .args = FIELDS(PLAYER_FIELD, ROLE_FIELD, NEW_ROLE_FIELD),
                          .returns = "`roles`, and a `warning` if nothing asks for this one",
                          .role = ADMIN},
                         {.name = "role.take",
                          .doc = "Takes a role away. The only admin cannot take their own.",
                          .run = take_role,
                          .args = FIELDS(PLAYER_FIELD, ROLE_FIELD),
                          .returns = "`roles`",
                          .role = ADMIN},
                         {.name = "role.list",
                          .doc = "The roles that the server and its mods ask for.",
                          .run = list_roles,
                          .returns = "`roles`",
                          .role = ADMIN,
                          .transient = true}),
    .functions = FUNCTIONS({.name = "Player:has_role",
                            .doc = "Whether they have this role, or are an admin.",
                            .run = lua_has_role,
                            .phase = PHASE_READ,
                            .params = FIELDS(SELF("Player"), {"role", SCHEMA_NAME}),
                            .returns = "boolean"},
                           {.name = "Player:is_developer",
                            .doc = "Whether the server runs with `--dev`, and they are connected from its own machine "
                                   "or as an admin. Ask before you offer a cheat.",
                            .run = lua_is_developer,
                            .phase = PHASE_READ,
                            .params = FIELDS(SELF("Player")),
                            .returns = "boolean"}),
};
