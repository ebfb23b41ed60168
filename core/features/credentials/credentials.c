#include "features/credentials/credentials.h"

#include "features/credentials/attempts.h"
#include "features/logins/invites.h"
#include "features/sanctions/sanctions.h"
#include "session/accounts.h"
#include "session/commands.h"
#include "session/deletion.h"
#include "session/locales.h"
#include "session/names.h"

#define NOT_YOUR_PASSWORD "That is not your current password."

static Attempt *attempt_of(const Call *call)
{
    return call_data(call, Attempt);
}

/* They have no session to say which language they read, so their account does. */
static Status refuse_if_banned(Call *call, const char *player)
{
    Status status = sanction_refuse(call, player, BAN);
    if (!status_is(status, "banned"))
        return status;
    Account account;
    TRY(account_load(call, player, &account));
    Value error = translate_error(call->arena, call->version, account.locale, status, false);
    return refusal(call->arena, "banned", "%s", value_text(error, "message"));
}

static Status require_login(Call *call)
{
    return attempt_of(call)->player ? OK : refuse(call, "not_logged_in", "Log in first.");
}

static Status log_in(Call *call)
{
    Attempt *attempt = attempt_of(call);
    const char *token;
    Value player;
    TRY(refuse_if_banned(call, attempt->player));
    TRY(login_create(call, attempt->player, &token));
    TRY(player_object(call, attempt->player, &player));
    attempt->answer = value_copy(call->arena, V_MAP({"token", v_text(token)}, {"player", player}));
    attempt->cookie = login_cookie(call->arena, call->host, attempt->request, token);
    return OK;
}

static Status begin_login(Call *call)
{
    Attempt *attempt = attempt_of(call);
    TRY(attempt_read_body(call, attempt, FIELDS({"name", SCHEMA_TEXT}, {"password", SCHEMA_TEXT})));
    TRY(player_named(call, value_text(attempt->body, "name"), &attempt->player));
    attempt->conclude = log_in;
    return attempt_require_password(call, attempt, "That name and password do not match.");
}

static Status sign_up(Call *call)
{
    Attempt *attempt = attempt_of(call);
    Account account;
    TRY(invite_admit(call, value_text(attempt->body, "invite"), true));
    TRY(account_create(call, value_text(attempt->body, "name"), &account));
    TRY(sanctions_inherit(call, account.id));
    attempt->player = account.id;
    attempt->success_code = 201;
    TRY(password_store(call, account.id, attempt->chosen_hash));
    return log_in(call);
}

static Status begin_sign_up(Call *call)
{
    Attempt *attempt = attempt_of(call);
    TRY(attempt_read_body(
        call, attempt,
        FIELDS({"name", SCHEMA_TEXT}, {"password", SCHEMA_TEXT}, {"invite", SCHEMA_TEXT, .optional = true})));
    TRY(invite_admit(call, value_text(attempt->body, "invite"), false));
    TRY(account_check_name(call, value_text(attempt->body, "name"), &(const char *){NULL}));
    TRY(password_check(call->arena, value_text(attempt->body, "password"), &attempt->chosen));
    attempt->conclude = sign_up;
    return attempt_count_sign_up(call, attempt);
}

static Status change_password(Call *call)
{
    TRY(password_store(call, call->player, attempt_of(call)->chosen_hash));
    TRY(login_end_all(call, call->player, LOGOUT_PASSWORD_CHANGED));
    return log_in(call);
}

static Status begin_password_change(Call *call)
{
    Attempt *attempt = attempt_of(call);
    TRY(require_login(call));
    TRY(attempt_read_body(call, attempt, FIELDS({"password", SCHEMA_TEXT}, {"new_password", SCHEMA_TEXT})));
    TRY(password_check(call->arena, value_text(attempt->body, "new_password"), &attempt->chosen));
    attempt->conclude = change_password;
    return attempt_require_password(call, attempt, NOT_YOUR_PASSWORD);
}

static Status delete_account(Call *call)
{
    Attempt *attempt = attempt_of(call);
    attempt->cookie = login_cookie(call->arena, call->host, attempt->request, "");
    return account_delete(call, call->player, LOGOUT_DELETED);
}

static Status begin_deletion(Call *call)
{
    Attempt *attempt = attempt_of(call);
    TRY(require_login(call));
    TRY(attempt_read_body(call, attempt, FIELDS({"password", SCHEMA_TEXT})));
    attempt->conclude = delete_account;
    return attempt_require_password(call, attempt, NOT_YOUR_PASSWORD);
}

/* Over HTTP, since a download can be more than a session may have waiting to be sent. */
static Status export_data(Call *call)
{
    Attempt *attempt = attempt_of(call);
    TRY(require_login(call));
    TRY(attempt_check_origin(call, attempt));
    call->player = attempt->player;
    TRY(command_run(call, "account.export", V_NULL));
    attempt->answer = value_copy(call->arena, call->result);
    return OK;
}

static Status log_out(Call *call)
{
    Attempt *attempt = attempt_of(call);
    TRY(attempt_check_origin(call, attempt));
    attempt->cookie = login_cookie(call->arena, call->host, attempt->request, "");
    return attempt->player ? login_end(call, attempt->login) : OK;
}

static Status describe_invite(Call *call)
{
    Attempt *attempt = attempt_of(call);
    TRY(attempt_read_body(call, attempt, FIELDS({"code", SCHEMA_TEXT})));
    TRY(attempt_count_login(call, attempt));
    return invite_describe_link(call, value_text(attempt->body, "code"), &attempt->answer);
}

/* Refuses with why that player's logins were ended, if it is still worth telling. */
static Status refuse_ended(Call *call, const char *player)
{
    static const char *const MESSAGES[][2] = {
        {LOGOUT_PASSWORD_CHANGED, "Your password was changed on another device."},
        {LOGOUT_PASSWORD_RESET, "An admin has reset your password."},
        {LOGOUT_DELETED, "This account has been deleted."},
        {LOGOUT_DELETED_BY_ADMIN, "An admin has deleted this account."},
    };
    Account account;
    TRY(refuse_if_banned(call, player));
    TRY(account_load(call, player, &account));
    for (size_t i = 0; i < COUNT_OF(MESSAGES); i++)
        if (text_equal(account.logout_reason, MESSAGES[i][0]))
            return refuse(call, MESSAGES[i][0], MESSAGES[i][1]);
    return OK;
}

static Status describe_login(Call *call)
{
    Attempt *attempt = attempt_of(call);
    Value player = V_NULL;
    if (attempt->player)
        TRY(player_object(call, attempt->player, &player));
    TRY(call_return(call, V_MAP({"player", player}, {"sign_ups", invite_policy(call)})));
    Status ended = attempt->login.ended_for ? refuse_ended(call, attempt->login.ended_for) : OK;
    if (ended.error && !ended.error->refusal)
        return ended;
    if (ended.error)
        TRY(call_add(call, "ended",
                     V_MAP({"code", v_text(ended.error->code)}, {"message", v_text(ended.error->message)})));
    attempt->answer = call->result;
    return OK;
}

static Attempts *attempts_of(const Host *host)
{
    return host_state(host, &CREDENTIALS_SYSTEM);
}

#define DEFINE_ROUTE(name, first)                                                                                      \
    static void name(Host *host, HttpRequest *request)                                                                 \
    {                                                                                                                  \
        attempt_begin(attempts_of(host), host, request, first);                                                        \
    }

DEFINE_ROUTE(serve_sign_up, begin_sign_up)
DEFINE_ROUTE(serve_login, begin_login)
DEFINE_ROUTE(serve_password_change, begin_password_change)
DEFINE_ROUTE(serve_deletion, begin_deletion)
DEFINE_ROUTE(serve_export, export_data)
DEFINE_ROUTE(serve_logout, log_out)
DEFINE_ROUTE(serve_invite, describe_invite)
DEFINE_ROUTE(serve_me, describe_login)

static void start(Host *host)
{
    attempts_start(attempts_of(host), host);
}

static void drain(Host *host)
{
    attempts_drain(attempts_of(host));
}

static void stop(Host *host)
{
    attempts_free(attempts_of(host));
}

const System CREDENTIALS_SYSTEM = {
    .name = "credentials",
    .routes = ROUTES({"/api/accounts", "POST", serve_sign_up}, {"/api/logins", "POST", serve_login},
                     {"/api/password", "POST", serve_password_change}, {"/api/delete-account", "POST", serve_deletion},
                     {"/api/export", "POST", serve_export}, {"/api/logout", "POST", serve_logout},
                     {"/api/invite", "POST", serve_invite}, {"/api/me", "GET", serve_me}),
    .state_size = sizeof(Attempts),
    .start = start,
    .drain = drain,
    .stop = stop,
};
