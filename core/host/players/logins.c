#include "host/players/logins.h"

#include "base/json.h"
#include "host/lua/faults.h"
#include "host/output.h"
#include "host/players/accounts.h"
#include "host/players/names.h"
#include "host/time/timers.h"
#include "host/wire/server.h"
#include "host/wire/session.h"

#include <sodium.h>
#include <stdatomic.h>
#include <strings.h>

enum { MAX_WAITING_HASHES = 256 };

static const Rate SIGN_UPS_PER_ADDRESS = {1.0 / 60, 20}, LOGINS_PER_ADDRESS = {1.0 / 3, 40};
/* The tight limit is for one address, so that a stranger cannot lock a player out. */
static const Rate GUESSES_PER_ADDRESS = {1.0 / 30, 10}, GUESSES_PER_ACCOUNT = {1.0 / 10, 100};

static const Table PASSWORDS = {"password", 1}; /* player → Argon2id string */
static const Table LOGINS = {"login", 1};       /* hash of the token → {player, expires_ms, address} */

typedef struct Logins {
    Worker *worker;
    Trigger *hashed;
    atomic_bool stopping;
    Limiter sign_ups, logins, address_guesses, account_guesses;
} Logins;

/* One HTTP request, from its arrival to its answer. */
typedef struct Attempt {
    Job job;
    Arena arena;
    Host *host;
    HttpRequest *request;
    bool signing_up, hashed, matches;
    const char *name, *password, *player, *login, *address;
    char hash[crypto_pwhash_STRBYTES];
    const char *cookie;
    Status status;
    Value answer;
} Attempt;

static Logins *logins_of(const Host *host)
{
    return host_state(host, &LOGINS_SYSTEM);
}

/* Cookies do not tell ports apart, so servers on one machine need names of their own. */
static const char *cookie_name(Arena *arena, const Host *host)
{
    return arena_format(arena, "gristmill_%s", value_text(version_config(host->version, "server"), "id"));
}

static void set_cookie(Attempt *attempt, const char *token, int64_t lifetime_ms)
{
    bool secure = value_bool(version_config(attempt->host->version, "server"), "behind_proxy") &&
                  text_equal(http_header(attempt->request, "X-Forwarded-Proto"), "https");
    attempt->cookie = arena_format(&attempt->arena, "%s=%s; Path=/; Max-Age=%d; HttpOnly; SameSite=Lax%s",
                                   cookie_name(&attempt->arena, attempt->host), token, (int)(lifetime_ms / SECOND_MS),
                                   secure ? "; Secure" : "");
}

static Status find_login(Call *call)
{
    Login *login = (Login *)call->data;
    Value row;
    TRY(tx_get(call->tx, &LOGINS, login->id, &row));
    login->player = value_int(row, "expires_ms") > call->now_ms ? value_text(row, "player") : NULL;
    if (!login->player || !arg_text(call, "address") ||
        text_equal(value_text(row, "address"), arg_text(call, "address")))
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

static int http_status_of(const Error *error)
{
    static const struct {
        const char *code;
        int status;
    } STATUSES[] = {{"wrong_login", 401},  {"bad_origin", 403}, {"name_taken", 409},
                    {"rate_limited", 429}, {"busy", 503},       {"not_open", 503}};
    for (size_t i = 0; i < COUNT_OF(STATUSES); i++)
        if (text_equal(STATUSES[i].code, error->code))
            return STATUSES[i].status;
    return 400;
}

static void respond(void *data, bool durable)
{
    Attempt *attempt = data;
    const Error *error = attempt->status.error;
    if (!durable || (error && !error->refusal)) {
        http_refuse(attempt->request, 503, "busy", "The server cannot do that now.");
    } else if (error) {
        http_refuse(attempt->request, http_status_of(error), error->code, error->message);
    } else {
        if (attempt->cookie)
            http_set_header(attempt->request, "Set-Cookie", attempt->cookie);
        http_respond_json(attempt->request, attempt->signing_up ? 201 : 200, attempt->answer);
    }
    arena_free(&attempt->arena);
    free(attempt);
}

static bool step(Attempt *attempt, Handler handler)
{
    attempt->status = call_transact(&(Call){attempt->host, .arena = &attempt->arena, .data = attempt}, handler);
    if (attempt->status.error && !attempt->status.error->refusal)
        fault_report(attempt->host, "a login", attempt->status);
    return !attempt->status.error;
}

static Status refuse_login(Call *call)
{
    return refuse(call, "wrong_login", "That name and password do not match.");
}

/* `change` is 1 for an attempt, and -1 to give that back once it has succeeded. */
static bool count_guess(Attempt *attempt, int change)
{
    Logins *logins = logins_of(attempt->host);
    int64_t now_ms = clock_steady_ms(&attempt->host->clock);
    const char *pair =
        arena_format(&attempt->arena, "%s %s", attempt->player, attempt->address ? attempt->address : "");
    Bucket *here = limiter_bucket(&logins->address_guesses, pair, GUESSES_PER_ADDRESS, now_ms);
    Bucket *anywhere = limiter_bucket(&logins->account_guesses, attempt->player, GUESSES_PER_ACCOUNT, now_ms);
    if (change > 0)
        return bucket_take(here, GUESSES_PER_ADDRESS, now_ms) && bucket_take(anywhere, GUESSES_PER_ACCOUNT, now_ms);
    here->spent--;
    anywhere->spent--;
    return true;
}

Status login_create(Call *call, const char *player, const char **token)
{
    *token = arena_format(call->arena, "%s%s", id_new(call->arena), id_new(call->arena));
    const char *id = id_of(call->arena, *token, strlen(*token));
    int64_t expires_ms = call->now_ms + LOGIN_LIFETIME_MS;
    TRY(tx_put(call->tx, &LOGINS, id, V_MAP({"player", v_text(player)}, {"expires_ms", v_int(expires_ms)})));
    return timer_set(call, "login.expire", id, expires_ms, v_text(id));
}

static Status log_in(Call *call)
{
    Attempt *attempt = (Attempt *)call->data;
    if (!attempt->hashed)
        return refuse(call, "busy", "The server is busy. Try again in a moment.");
    if (attempt->signing_up) {
        Account account;
        TRY(account_create(call, attempt->name, &account));
        attempt->player = account.id;
        TRY(tx_put(call->tx, &PASSWORDS, account.id, v_text(attempt->hash)));
    } else if (!attempt->matches) {
        return refuse_login(call);
    } else {
        count_guess(attempt, -1);
    }
    const char *token;
    TRY(login_create(call, attempt->player, &token));
    Value player;
    TRY(player_object(call, attempt->player, &player));
    attempt->answer = value_copy(call->arena, V_MAP({"token", v_text(token)}, {"player", player}));
    set_cookie(attempt, token, LOGIN_LIFETIME_MS);
    return OK;
}

static void hash_password(Job *job)
{
    Attempt *attempt = (Attempt *)job;
    size_t size = strlen(attempt->password);
    if (logins_of(attempt->host)->stopping)
        return;
    attempt->hashed = !attempt->signing_up ||
                      crypto_pwhash_str(attempt->hash, attempt->password, size, crypto_pwhash_OPSLIMIT_INTERACTIVE,
                                        crypto_pwhash_MEMLIMIT_INTERACTIVE) == 0;
    attempt->matches = !attempt->signing_up && crypto_pwhash_str_verify(attempt->hash, attempt->password, size) == 0;
}

static void password_hashed(Job *job)
{
    Attempt *attempt = (Attempt *)job;
    step(attempt, log_in);
    output_hold(attempt->host, respond, attempt);
}

static Status check_origin(Call *call, HttpRequest *request)
{
    return http_same_origin(request) ? OK : refuse(call, "bad_origin", "Only this server's own page may do that.");
}

static Status read_credentials(Call *call, Attempt *attempt)
{
    Value body = http_body(attempt->request);
    TRY(check_origin(call, attempt->request));
    TRY(json_decode(call->arena, body.text, body.count, 2, &body));
    TRY(schema_check_fields(call->arena, FIELDS({"name", SCHEMA_TEXT}, {"password", SCHEMA_TEXT}), "the body", &body));
    attempt->name = value_text(body, "name");
    Status password = password_check(call->arena, value_text(body, "password"), &attempt->password);
    if (attempt->signing_up)
        TRY(name_check(call->arena, attempt->name, &attempt->name));
    return password.error && !attempt->signing_up ? refuse_login(call) : password;
}

/* Everything that can be refused without hashing. */
static Status admit(Call *call)
{
    Attempt *attempt = (Attempt *)call->data;
    Logins *logins = logins_of(call->host);
    TRY(read_credentials(call, attempt));
    if (call->host->barred)
        return refusal(call->arena, "not_open", "%s", call->host->barred);
    TRY(player_named(call, attempt->name, &attempt->player));
    if (attempt->signing_up && attempt->player)
        return refuse(call, "name_taken", "That name is taken.");
    if (worker_backlog(logins->worker) >= MAX_WAITING_HASHES || output_is_behind(call->host))
        return refuse(call, "busy", "The server is busy. Try again in a moment.");
    attempt->address = server_client(call->arena, call->host, attempt->request);
    bool allowed =
        !attempt->address || limiter_take(attempt->signing_up ? &logins->sign_ups : &logins->logins, attempt->address,
                                          attempt->signing_up ? SIGN_UPS_PER_ADDRESS : LOGINS_PER_ADDRESS,
                                          clock_steady_ms(&call->host->clock));
    if (!allowed || (attempt->player && !count_guess(attempt, 1)))
        return refuse(call, "rate_limited", "Too many tries. Wait a minute, then try again.");
    if (attempt->signing_up)
        return OK;
    Value hash = V_NULL;
    if (attempt->player)
        TRY(tx_get(call->tx, &PASSWORDS, attempt->player, &hash));
    if (hash.type != VALUE_TEXT)
        return refuse_login(call);
    TEXT_STORE(attempt->hash, hash.text);
    return OK;
}

static Attempt *attempt_new(Host *host, HttpRequest *request)
{
    Attempt *attempt = NEW(Attempt);
    *attempt = (Attempt){{hash_password, password_hashed}, .host = host, .request = request, .answer = V_EMPTY_MAP};
    return attempt;
}

static void serve_credentials(Host *host, HttpRequest *request)
{
    Attempt *attempt = attempt_new(host, request);
    attempt->signing_up = text_equal(http_path(request), "/api/accounts");
    if (step(attempt, admit))
        worker_submit(logins_of(host)->worker, &attempt->job);
    else
        output_hold(host, respond, attempt);
}

static Status log_out(Call *call)
{
    Attempt *attempt = (Attempt *)call->data;
    TRY(check_origin(call, attempt->request));
    set_cookie(attempt, "", 0);
    if (!attempt->player)
        return OK;
    TRY(timer_cancel(call, "login.expire", attempt->login));
    return tx_delete(call->tx, &LOGINS, attempt->login);
}

static void serve_logout(Host *host, HttpRequest *request)
{
    Attempt *attempt = attempt_new(host, request);
    Login login = login_of(&attempt->arena, host, request);
    attempt->login = login.id;
    attempt->player = login.player;
    Session *session = step(attempt, log_out) ? session_of(host, login.player) : NULL;
    if (session && text_equal(session->login, login.id))
        session_end(session, CLOSE_LOGGED_OUT, "logged out");
    output_hold(host, respond, attempt);
}

static Status describe_login(Call *call)
{
    Attempt *attempt = (Attempt *)call->data;
    Value player = V_NULL;
    if (attempt->player)
        TRY(player_object(call, attempt->player, &player));
    value_add(call->arena, &attempt->answer, "player", player);
    return OK;
}

static void serve_me(Host *host, HttpRequest *request)
{
    Attempt *attempt = attempt_new(host, request);
    attempt->player = login_of(&attempt->arena, host, request).player;
    step(attempt, describe_login);
    output_hold(host, respond, attempt);
}

/* The password is 128 random bits, so the cheapest hash is as safe as any, and quick enough for the loop. */
static Status reset_password(Call *call)
{
    const char *player, *password = id_new(call->arena);
    char hash[crypto_pwhash_STRBYTES];
    TRY(player_find(call, arg_text(call, "player"), &player));
    if (crypto_pwhash_str(hash, password, strlen(password), crypto_pwhash_OPSLIMIT_MIN, crypto_pwhash_MEMLIMIT_MIN))
        return refuse(call, "busy", "The server is busy. Try again in a moment.");
    TRY(tx_put(call->tx, &PASSWORDS, player, v_text(hash)));
    return call_add(call, "password", v_text(password));
}

static Status expire(Call *call)
{
    return tx_delete(call->tx, &LOGINS, call->args.text);
}

static void collect(void *logins)
{
    worker_collect(((Logins *)logins)->worker);
}

static void start(Host *host)
{
    Logins *logins = logins_of(host);
    logins->worker = worker_new();
    logins->hashed = trigger_readable(host->loop, worker_fd(logins->worker), collect, logins);
}

static void drain(Host *host)
{
    logins_of(host)->stopping = true;
    worker_drain(logins_of(host)->worker);
}

static void stop(Host *host)
{
    Logins *logins = logins_of(host);
    trigger_free(logins->hashed);
    worker_free(logins->worker);
    Limiter *limiters[] = {&logins->sign_ups, &logins->logins, &logins->address_guesses, &logins->account_guesses};
    for (size_t i = 0; i < COUNT_OF(limiters); i++)
        limiter_free(limiters[i]);
}

const System LOGINS_SYSTEM = {
    "logins",
    .commands = COMMANDS({"player.password", "Gives a player a new, random password. Their logins go on.",
                          reset_password, FIELDS(PLAYER_FIELD), "`password`", ADMIN}),
    .timers = TIMERS({"login.expire", expire}),
    .routes = ROUTES({"/api/accounts", "POST", serve_credentials}, {"/api/logins", "POST", serve_credentials},
                     {"/api/logout", "POST", serve_logout}, {"/api/me", "GET", serve_me}),
    .tables = TABLES(&PASSWORDS, &LOGINS),
    .state_size = sizeof(Logins),
    .start = start,
    .drain = drain,
    .stop = stop,
};
