#include "features/credentials/credentials.h"

#include "base/json.h"
#include "features/logins/address.h"
#include "features/logins/invites.h"
#include "features/logins/logins.h"
#include "features/logins/passwords.h"
#include "features/sanctions/sanctions.h"
#include "kernel/lua/faults.h"
#include "kernel/output.h"
#include "session/accounts.h"
#include "session/locales.h"
#include "session/names.h"

#include <stdatomic.h>

enum { MAX_WAITING_HASHES = 256 };

static const Rate SIGN_UPS_PER_ADDRESS = {1.0 / 60, 20}, LOGINS_PER_ADDRESS = {1.0 / 3, 40};
/* The tight limit is for one address, so that a stranger cannot lock a player out. */
static const Rate GUESSES_PER_ADDRESS = {1.0 / 30, 10}, GUESSES_PER_ACCOUNT = {1.0 / 10, 100};

typedef struct Credentials {
    Worker *worker;
    Trigger *hashed;
    atomic_bool stopping;
    Limiter sign_ups, logins, address_guesses, account_guesses;
} Credentials;

/* One HTTP request, from its arrival to its answer. */
typedef struct Attempt {
    Job job;
    Arena arena;
    Host *host;
    HttpRequest *request;
    Handler conclude; /* once the hashing is done */
    Value body;
    const char *player, *login, *address;
    const char *guess, *known_hash; /* a password to check, if any, and what against */
    const char *chosen;             /* a password to hash, if any */
    char chosen_hash[PASSWORD_HASH_SIZE];
    bool hashed, matches;
    const char *cookie;
    Status status;
    int success;
    Value answer;
} Attempt;

static Credentials *credentials_of(const Host *host)
{
    return host_state(host, &CREDENTIALS_SYSTEM);
}

static int http_status_of(const Error *error)
{
    static const struct {
        const char *code;
        int status;
    } STATUSES[] = {{"wrong_login", 401}, {"bad_origin", 403},      {"name_taken", 409},    {"not_logged_in", 401},
                    {"banned", 403},      {"sign_ups_closed", 403}, {"invite_needed", 403}, {"rate_limited", 429},
                    {"busy", 503},        {"not_open", 503}};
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
        http_respond_json(attempt->request, attempt->success, attempt->answer);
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
    Credentials *limits = credentials_of(attempt->host);
    int64_t now_ms = clock_steady_ms(&attempt->host->clock);
    const char *pair =
        arena_format(&attempt->arena, "%s %s", attempt->player, attempt->address ? attempt->address : "");
    Bucket *here = limiter_bucket(&limits->address_guesses, pair, GUESSES_PER_ADDRESS, now_ms);
    Bucket *anywhere = limiter_bucket(&limits->account_guesses, attempt->player, GUESSES_PER_ACCOUNT, now_ms);
    if (change > 0)
        return bucket_take(here, GUESSES_PER_ADDRESS, now_ms) && bucket_take(anywhere, GUESSES_PER_ACCOUNT, now_ms);
    here->spent--;
    anywhere->spent--;
    return true;
}

static void hash(Job *job)
{
    Attempt *attempt = (Attempt *)job;
    if (credentials_of(attempt->host)->stopping)
        return;
    attempt->matches = !attempt->guess || password_matches(attempt->guess, attempt->known_hash);
    attempt->hashed = !attempt->matches || !attempt->chosen || password_hash(attempt->chosen, attempt->chosen_hash);
}

static Status judge(Call *call)
{
    Attempt *attempt = (Attempt *)call->data;
    const char *hash_now = NULL;
    if (!attempt->hashed)
        return refusal_busy(call->arena);
    if (attempt->guess)
        TRY(password_load(call, attempt->player, &hash_now));
    /* The password may have been changed while the guess was being checked. */
    if (!attempt->matches || !text_equal(hash_now, attempt->known_hash))
        return refuse_login(call);
    if (attempt->guess)
        count_guess(attempt, -1);
    call->player = attempt->player;
    return attempt->conclude(call);
}

static void hashed(Job *job)
{
    Attempt *attempt = (Attempt *)job;
    step(attempt, judge);
    output_hold(attempt->host, respond, attempt);
}

static Status check_origin(Call *call, HttpRequest *request)
{
    return http_same_origin(request) ? OK : refuse(call, "bad_origin", "Only this server's own page may do that.");
}

static Status read_body(Call *call, Attempt *attempt, const Schema *fields)
{
    Value bytes = http_body(attempt->request);
    TRY(check_origin(call, attempt->request));
    TRY(json_decode(call->arena, bytes.text, bytes.count, 2, &attempt->body));
    return schema_check_fields(call->arena, fields, "the body", &attempt->body);
}

static Status refuse_hurry(Call *call)
{
    return refuse(call, "rate_limited", "Too many tries. Wait a minute, then try again.");
}

static Status queue_up(Call *call, Attempt *attempt, Limiter *limiter, Rate rate)
{
    if (call->host->barred)
        return refusal(call->arena, "not_open", "%s", call->host->barred);
    if (worker_backlog(credentials_of(call->host)->worker) >= MAX_WAITING_HASHES || output_is_behind(call->host))
        return refusal_busy(call->arena);
    attempt->address = client_address(call->arena, call->host, attempt->request);
    if (attempt->address && !limiter_take(limiter, attempt->address, rate, clock_steady_ms(&call->host->clock)))
        return refuse_hurry(call);
    return OK;
}

/* The body's `password` must be `attempt->player`'s. */
static Status take_guess(Call *call, Attempt *attempt)
{
    if (password_check(call->arena, value_text(attempt->body, "password"), &attempt->guess).error)
        return refuse_login(call);
    TRY(queue_up(call, attempt, &credentials_of(call->host)->logins, LOGINS_PER_ADDRESS));
    if (!attempt->player)
        return refuse_login(call);
    if (!count_guess(attempt, 1))
        return refuse_hurry(call);
    TRY(password_load(call, attempt->player, &attempt->known_hash));
    return attempt->known_hash ? OK : refuse_login(call);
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

static Status log_in(Call *call)
{
    Attempt *attempt = (Attempt *)call->data;
    const char *token;
    Value player;
    TRY(refuse_if_banned(call, attempt->player));
    TRY(login_create(call, attempt->player, &token));
    TRY(player_object(call, attempt->player, &player));
    attempt->answer = value_copy(call->arena, V_MAP({"token", v_text(token)}, {"player", player}));
    attempt->cookie = login_cookie(call->arena, call->host, attempt->request, token);
    return OK;
}

static Status sign_up(Call *call)
{
    Attempt *attempt = (Attempt *)call->data;
    Account account;
    TRY(invite_admit(call, value_text(attempt->body, "invite"), true));
    TRY(account_create(call, value_text(attempt->body, "name"), &account));
    attempt->player = account.id;
    attempt->success = 201;
    TRY(password_store(call, account.id, attempt->chosen_hash));
    return log_in(call);
}

static Status change_password(Call *call)
{
    TRY(password_store(call, call->player, ((const Attempt *)call->data)->chosen_hash));
    TRY(login_end_all(call, call->player));
    return log_in(call);
}

/* A ban is not shaken off, nor its name freed, this way. */
static Status delete_account(Call *call)
{
    Attempt *attempt = (Attempt *)call->data;
    TRY(sanction_refuse(call, call->player, BAN));
    attempt->cookie = login_cookie(call->arena, call->host, attempt->request, "");
    return account_delete(call);
}

/* Each of these four refuses all that can be refused without hashing. */
static Status admit_sign_up(Call *call)
{
    Attempt *attempt = (Attempt *)call->data;
    const char *name, *holder;
    TRY(read_body(call, attempt,
                  FIELDS({"name", SCHEMA_TEXT}, {"password", SCHEMA_TEXT}, {"invite", SCHEMA_TEXT, .optional = true})));
    TRY(invite_admit(call, value_text(attempt->body, "invite"), false));
    TRY(name_check(call->arena, value_text(attempt->body, "name"), &name));
    TRY(password_check(call->arena, value_text(attempt->body, "password"), &attempt->chosen));
    TRY(player_named(call, name, &holder));
    if (holder)
        return refuse(call, "name_taken", "That name is taken.");
    attempt->conclude = sign_up;
    return queue_up(call, attempt, &credentials_of(call->host)->sign_ups, SIGN_UPS_PER_ADDRESS);
}

static Status admit_login(Call *call)
{
    Attempt *attempt = (Attempt *)call->data;
    TRY(read_body(call, attempt, FIELDS({"name", SCHEMA_TEXT}, {"password", SCHEMA_TEXT})));
    TRY(player_named(call, value_text(attempt->body, "name"), &attempt->player));
    attempt->conclude = log_in;
    return take_guess(call, attempt);
}

static Status require_login(Call *call, const Attempt *attempt)
{
    return attempt->player ? OK : refuse(call, "not_logged_in", "Log in first.");
}

static Status admit_change(Call *call)
{
    Attempt *attempt = (Attempt *)call->data;
    TRY(require_login(call, attempt));
    TRY(read_body(call, attempt, FIELDS({"password", SCHEMA_TEXT}, {"new_password", SCHEMA_TEXT})));
    TRY(password_check(call->arena, value_text(attempt->body, "new_password"), &attempt->chosen));
    attempt->conclude = change_password;
    return take_guess(call, attempt);
}

static Status admit_deletion(Call *call)
{
    Attempt *attempt = (Attempt *)call->data;
    TRY(require_login(call, attempt));
    TRY(read_body(call, attempt, FIELDS({"password", SCHEMA_TEXT})));
    attempt->conclude = delete_account;
    return take_guess(call, attempt);
}

static Status log_out(Call *call)
{
    Attempt *attempt = (Attempt *)call->data;
    TRY(check_origin(call, attempt->request));
    attempt->cookie = login_cookie(call->arena, call->host, attempt->request, "");
    return attempt->player ? login_end(call, (Login){attempt->login, attempt->player}) : OK;
}

static Status describe_login(Call *call)
{
    Attempt *attempt = (Attempt *)call->data;
    Value player = V_NULL;
    if (attempt->player)
        TRY(player_object(call, attempt->player, &player));
    value_add(call->arena, &attempt->answer, "player", player);
    value_add(call->arena, &attempt->answer, "sign_ups", value_copy(call->arena, invite_policy(call)));
    return OK;
}

/* If `first` sets `conclude`, that follows the hashing. */
static void serve(Host *host, HttpRequest *request, Handler first)
{
    Attempt *attempt = NEW(Attempt);
    *attempt = (Attempt){{hash, hashed}, .host = host, .request = request, .success = 200, .answer = V_EMPTY_MAP};
    Login login = login_of(&attempt->arena, host, request);
    attempt->login = login.id;
    attempt->player = login.player;
    if (step(attempt, first) && attempt->conclude)
        worker_submit(credentials_of(host)->worker, &attempt->job);
    else
        output_hold(host, respond, attempt);
}

static void serve_sign_up(Host *host, HttpRequest *request)
{
    serve(host, request, admit_sign_up);
}

static void serve_login(Host *host, HttpRequest *request)
{
    serve(host, request, admit_login);
}

static void serve_change(Host *host, HttpRequest *request)
{
    serve(host, request, admit_change);
}

static void serve_deletion(Host *host, HttpRequest *request)
{
    serve(host, request, admit_deletion);
}

static void serve_logout(Host *host, HttpRequest *request)
{
    serve(host, request, log_out);
}

static void serve_me(Host *host, HttpRequest *request)
{
    serve(host, request, describe_login);
}

static void start(Host *host)
{
    Credentials *credentials = credentials_of(host);
    credentials->worker = worker_new();
    credentials->hashed = trigger_worker(host->loop, credentials->worker);
}

static void drain(Host *host)
{
    credentials_of(host)->stopping = true;
    worker_drain(credentials_of(host)->worker);
}

static void stop(Host *host)
{
    Credentials *credentials = credentials_of(host);
    trigger_free(credentials->hashed);
    worker_free(credentials->worker);
    Limiter *limiters[] = {&credentials->sign_ups, &credentials->logins, &credentials->address_guesses,
                           &credentials->account_guesses};
    for (size_t i = 0; i < COUNT_OF(limiters); i++)
        limiter_free(limiters[i]);
}

const System CREDENTIALS_SYSTEM = {
    "credentials",
    .routes = ROUTES({"/api/accounts", "POST", serve_sign_up}, {"/api/logins", "POST", serve_login},
                     {"/api/password", "POST", serve_change}, {"/api/delete-account", "POST", serve_deletion},
                     {"/api/logout", "POST", serve_logout}, {"/api/me", "GET", serve_me}),
    .state_size = sizeof(Credentials),
    .start = start,
    .drain = drain,
    .stop = stop,
};
