#include "session/roles.h"

#include "session/accounts.h"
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

/* Those that the core, a command or a screen asks for. */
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
    return roles;
}

Status role_warn_if_unknown(Call *call, const char *role)
{
    Value known = known_roles(call);
    if (value_lists(known, role))
        return OK;
    Guess guess = {role};
    EACH_ITEM (each, known)
        guess_offer(&guess, each->text);
    return call_add(call, "warning",
                    v_text(arena_format(call->arena, "no command or screen asks for the role \"%s\"%s", role,
                                        guess_hint(call->arena, &guess))));
}

static Status change_role(Call *call, bool give)
{
    const char *id;
    Account account;
    TRY(player_find(call, arg_text(call, "player"), &id));
    if (give)
        TRY(player_require_undeleted(call, id));
    if (!give && !text_equal(id, call->player))
        TRY(role_require_above(call, id));
    TRY(account_load(call, id, &account));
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
    TRY(call_send(call, id, "catalog.changed", V_EMPTY_MAP));
    return call_add(call, "roles", roles);
}

static Status grant_role(Call *call)
{
    TRY(change_role(call, true));
    return role_warn_if_unknown(call, arg_text(call, "role"));
}

static Status take_role(Call *call)
{
    return change_role(call, false);
}

static Status lua_has_role(Call *call)
{
    const char *id;
    bool held;
    TRY(player_argument(call, "self", &id));
    TRY(role_held(call, id, arg_text(call, "role"), &held));
    return call_return(call, v_bool(held));
}

static const Schema ROLE_ARGS[] = {
    PLAYER_FIELD, {"role", SCHEMA_NAME, "`admin`, `moderator`, or any that a mod asks for."}, {NULL}};

const System ROLES_SYSTEM = {
    "roles",
    .commands = COMMANDS({"role.grant", "Gives a player a role.", grant_role, ROLE_ARGS,
                          "`roles`, and a `warning` if no command or screen asks for this one", ADMIN},
                         {"role.take", "Takes a role away.", take_role, ROLE_ARGS, "`roles`", ADMIN}),
    .functions = FUNCTIONS({"Player:has_role", "Whether they have this role, or are an admin.", lua_has_role,
                            PHASE_READ, FIELDS(SELF("Player"), {"role", SCHEMA_NAME}), "boolean"}),
};
