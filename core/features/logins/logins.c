#include "features/logins/logins.h"

#include "kernel/lua/faults.h"
#include "kernel/time/timers.h"
#include "session/accounts.h"
#include "session/session.h"

#include <strings.h>

static const Table LOGINS = {"login", 1}; /* hash of the token → {player, epoch, expires_ms, address} */

/* Cookies do not tell ports apart, so servers on one machine need names of their own. */
static const char *cookie_name(Arena *arena, const Host *host)
{
    return arena_format(arena, "gristmill_%s", value_text(version_config(host->version, "server"), "id"));
}

const char *login_cookie(Arena *arena, const Host *host, HttpRequest *request, const char *token)
{
    bool secure = value_bool(version_config(host->version, "server"), "behind_proxy") &&
                  text_equal(http_header(request, "X-Forwarded-Proto"), "https");
    return arena_format(arena, "%s=%s; Path=/; Max-Age=%d; HttpOnly; SameSite=Lax%s", cookie_name(arena, host), token,
                        *token ? (int)(LOGIN_LIFETIME_MS / SECOND_MS) : 0, secure ? "; Secure" : "");
}

static Status find_login(Call *call)
{
    Login *login = (Login *)call->data;
    Value row;
    Account account;
    TRY(tx_get(call->tx, &LOGINS, login->id, &row));
    if (value_int(row, "expires_ms") <= call->now_ms)
        return OK;
    TRY(account_load(call, value_text(row, "player"), &account));
    if (account.login_epoch != value_int(row, "epoch"))
        return OK;
    login->player = account.id;
    if (!arg_text(call, "address") || text_equal(value_text(row, "address"), arg_text(call, "address")))
        return OK;
    value_set(call->arena, &row, "address", arg(call, "address"));
    return tx_put(call->tx, &LOGINS, login->id, row);
}

Status login_address(Call *call, const char *login, const char **address)
{
    Value row;
    TRY(tx_get(call->tx, &LOGINS, login, &row));
    *address = value_text(row, "address");
    return OK;
}

Login login_of(Arena *arena, Host *host, HttpRequest *request)
{
    const char *header = http_header(request, "Authorization");
    const char *token = header ? NULL : http_cookie(arena, request, cookie_name(arena, host));
    if (header && strncasecmp(header, "Bearer ", 7) == 0)
        token = header + 7;
    Login login = {token ? id_of(arena, token, strlen(token)) : NULL};
    bool behind_proxy = value_bool(version_config(host->version, "server"), "behind_proxy");
    const char *address = http_header(request, "Upgrade") ? http_client(arena, request, behind_proxy) : NULL;
    Call call = {host, .arena = arena, .args = V_MAP({"address", v_text(address)}), .data = &login};
    Status status = token ? call_transact(&call, find_login) : OK;
    if (status.error)
        fault_report(host, "a login", status);
    return login;
}

Status login_create(Call *call, const char *player, const char **token)
{
    Account account;
    TRY(account_load(call, player, &account));
    *token = arena_format(call->arena, "%s%s", call_new_id(call), call_new_id(call));
    const char *id = id_of(call->arena, *token, strlen(*token));
    int64_t expires_ms = call->now_ms + LOGIN_LIFETIME_MS;
    TRY(tx_put(
        call->tx, &LOGINS, id,
        V_MAP({"player", v_text(player)}, {"epoch", v_int(account.login_epoch)}, {"expires_ms", v_int(expires_ms)})));
    return timer_set(call, "login.expire", id, expires_ms, v_text(id));
}

Status login_end(Call *call, Login login)
{
    const Session *session = session_of(call->host, login.player);
    if (session && text_equal(session->login, login.id))
        call_disconnect(call, login.player, CLOSE_LOGGED_OUT);
    TRY(timer_cancel(call, "login.expire", login.id));
    return tx_delete(call->tx, &LOGINS, login.id);
}

Status login_end_all(Call *call, const char *player)
{
    Account account;
    TRY(account_load(call, player, &account));
    account.login_epoch++;
    call_disconnect(call, player, CLOSE_LOGGED_OUT);
    return account_save(call, &account);
}

static Status forget_player(Call *call)
{
    return login_end_all(call, call->player);
}

static Status expire(Call *call)
{
    return tx_delete(call->tx, &LOGINS, call->args.text);
}

const System LOGINS_SYSTEM = {
    "logins",
    .timers = TIMERS({"login.expire", expire}),
    .tables = TABLES(&LOGINS),
    .forget_player = forget_player,
};
