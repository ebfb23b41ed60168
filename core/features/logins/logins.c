#include "features/logins/logins.h"

#include "features/proxies/proxies.h"
#include "kernel/lua/faults.h"
#include "kernel/time/timers.h"
#include "session/accounts.h"
#include "session/session.h"

#include <strings.h>

static const Table LOGINS = {"login", 1}; /* hash of the token → {player, epoch, expires_ms} */

/* Cookies do not tell ports apart, so servers on one machine need names of their own. */
static const char *cookie_name(Arena *arena, const Host *host)
{
    return arena_format(arena, "gristmill_%s", value_text(version_config(host->version, "server"), "id"));
}

const char *login_cookie(Arena *arena, const Host *host, HttpRequest *request, const char *token)
{
    bool secure = client_used_https(arena, host, request);
    return arena_format(arena, "%s=%s; Path=/; Max-Age=%d; HttpOnly; SameSite=Lax%s", cookie_name(arena, host), token,
                        *token ? (int)(LOGIN_LIFETIME_MS / SECOND_MS) : 0, secure ? "; Secure" : "");
}

static Status find_login(Call *call)
{
    Login *login = call_data(call, Login);
    Value row;
    Account account;
    TRY(tx_get(call->tx, &LOGINS, login->id, &row));
    if (value_int(row, "expires_ms") <= call->now_ms)
        return OK;
    TRY(account_load(call, value_text(row, "player"), &account));
    if (account.login_epoch == value_int(row, "epoch"))
        login->player = account.id;
    else
        login->ended_for = account.id;
    return OK;
}

static Login login_for_token(Arena *arena, Host *host, const char *token)
{
    Login login = {.id = token ? id_of(arena, token, strlen(token)) : NULL};
    Status status =
        token ? call_transact(&(Call){.host = host, .arena = arena, .data = CALL_DATA(Login, &login)}, find_login) : OK;
    if (status.error)
        fault_report(host, "a login", status);
    return login;
}

/* A proxy that asks for a password, or signs people in, sends an Authorization of its own beside our cookie. */
Login login_of(Arena *arena, Host *host, HttpRequest *request)
{
    static const char SCHEME[] = "Bearer ";
    const char *header = http_header(request, "Authorization");
    bool is_bearer = header && strncasecmp(header, SCHEME, strlen(SCHEME)) == 0;
    Login login = login_for_token(arena, host, is_bearer ? header + strlen(SCHEME) : NULL);
    login.by_bearer = login.player || login.ended_for;
    return login.by_bearer ? login
                           : login_for_token(arena, host, http_cookie(arena, request, cookie_name(arena, host)));
}

/* login id → address */
static Map *addresses_of(const Host *host)
{
    return host_state(host, &LOGINS_SYSTEM);
}

Status login_address(Call *call, const char *login, const char **address)
{
    *address = map_get(addresses_of(call->host), login);
    return OK;
}

void login_set_address(Host *host, const char *login, const char *address)
{
    free(map_remove(addresses_of(host), login));
    if (address)
        map_put(addresses_of(host), login, memory_text(address));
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

Status login_end_all(Call *call, const char *player, const char *reason)
{
    Account account;
    TRY(account_load(call, player, &account));
    account.login_epoch++;
    account.logout_reason = reason;
    call_disconnect(call, player, CLOSE_LOGGED_OUT);
    return account_save(call, &account);
}

static Status drop_addresses(Tx *tx)
{
    Scan scan = {.table = &LOGINS};
    while (scan_next(tx, &scan))
        TRY(tx_put(tx, &LOGINS, scan.key,
                   V_MAP({"player", value_get(scan.value, "player")}, {"epoch", value_get(scan.value, "epoch")},
                         {"expires_ms", value_get(scan.value, "expires_ms")})));
    return scan.status;
}

static void stop(Host *host)
{
    map_free(addresses_of(host), free);
}

static Status expire(Call *call)
{
    return tx_delete(call->tx, &LOGINS, call->args.text);
}

const System LOGINS_SYSTEM = {
    .name = "logins",
    .timers = TIMERS({"login.expire", expire}),
    .tables = TABLES(&LOGINS),
    .migrations = (const Migration[]){{.name = "drop the addresses of logins", .run = drop_addresses}, {NULL}},
    .state_size = sizeof(Map),
    .stop = stop,
};
