#include "features/credentials/attempts.h"

#include "base/json.h"
#include "features/proxies/proxies.h"
#include "kernel/lua/faults.h"
#include "kernel/output.h"
#include "session/names.h"

enum { MAX_WAITING_HASHES = 256 };

static const Rate SIGN_UPS_PER_ADDRESS = {.per_second = 1.0 / 60, .burst = 20};
static const Rate LOGINS_PER_ADDRESS = {.per_second = 1.0 / 3, .burst = 40};
/* Guesses at one account. The tight limit is for one address, so that a stranger cannot lock a player out. */
static const Rate GUESSES_PER_ADDRESS = {.per_second = 1.0 / 30, .burst = 10};
static const Rate GUESSES_PER_ACCOUNT = {.per_second = 1.0 / 10, .burst = 100};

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
        http_respond_json(attempt->request, attempt->success_code, attempt->answer);
    }
    arena_free(&attempt->arena);
    free(attempt);
}

static bool run_step(Attempt *attempt, Handler handler)
{
    attempt->status = call_transact(
        &(Call){.host = attempt->host, .arena = &attempt->arena, .data = CALL_DATA(Attempt, attempt)}, handler);
    if (attempt->status.error && !attempt->status.error->refusal)
        fault_report(attempt->host, http_path(attempt->request), attempt->status);
    return !attempt->status.error;
}

static Status refuse_mismatch(Call *call, const Attempt *attempt)
{
    return refuse(call, "wrong_login", attempt->mismatch);
}

static Status refuse_too_many(Call *call)
{
    return refuse(call, "rate_limited", "Too many tries. Wait a minute, then try again.");
}

typedef struct GuessBuckets {
    Bucket *here, *anywhere;
} GuessBuckets;

static GuessBuckets guess_buckets(Attempt *attempt, int64_t now_ms)
{
    Attempts *limits = attempt->attempts;
    const char *pair =
        arena_format(&attempt->arena, "%s %s", attempt->player, attempt->address ? attempt->address : "");
    return (GuessBuckets){
        .here = limiter_bucket(&limits->address_guesses, pair, GUESSES_PER_ADDRESS, now_ms),
        .anywhere = limiter_bucket(&limits->account_guesses, attempt->player, GUESSES_PER_ACCOUNT, now_ms),
    };
}

/* A guess is counted before it is checked, or any number could be sent at once. A right one is given back. */
static bool count_guess(Attempt *attempt)
{
    int64_t now_ms = clock_steady_ms(&attempt->host->clock);
    GuessBuckets buckets = guess_buckets(attempt, now_ms);
    return bucket_take(buckets.here, GUESSES_PER_ADDRESS, now_ms) &&
           bucket_take(buckets.anywhere, GUESSES_PER_ACCOUNT, now_ms);
}

static void refund_guess(Attempt *attempt)
{
    GuessBuckets buckets = guess_buckets(attempt, clock_steady_ms(&attempt->host->clock));
    buckets.here->spent--;
    buckets.anywhere->spent--;
}

static void hash_on_worker(Job *job)
{
    Attempt *attempt = (Attempt *)job;
    if (attempt->attempts->stopping)
        return;
    attempt->matches = !attempt->guess || password_matches(attempt->guess, attempt->known_hash);
    attempt->hashed = !attempt->matches || !attempt->chosen || password_hash(attempt->chosen, attempt->chosen_hash);
}

static Status conclude_if_right(Call *call)
{
    Attempt *attempt = call_data(call, Attempt);
    const char *hash_now = NULL;
    if (!attempt->hashed)
        return refusal_busy(call->arena);
    if (attempt->guess)
        TRY(password_load(call, attempt->player, &hash_now));
    /* The password may have been changed while the guess was being checked. */
    if (!attempt->matches || !text_equal(hash_now, attempt->known_hash))
        return refuse_mismatch(call, attempt);
    if (attempt->guess)
        refund_guess(attempt);
    call->player = attempt->player;
    return attempt->conclude(call);
}

static void finish_hashing(Job *job)
{
    Attempt *attempt = (Attempt *)job;
    run_step(attempt, conclude_if_right);
    output_hold(attempt->host, respond, attempt);
}

void attempt_begin(Attempts *attempts, Host *host, HttpRequest *request, Handler first)
{
    Attempt *attempt = NEW(Attempt);
    *attempt = (Attempt){.job = {hash_on_worker, finish_hashing},
                         .host = host,
                         .attempts = attempts,
                         .request = request,
                         .success_code = 200,
                         .answer = V_EMPTY_MAP};
    attempt->login = login_of(&attempt->arena, host, request);
    attempt->player = attempt->login.player;
    if (run_step(attempt, first) && attempt->conclude)
        worker_submit(attempts->worker, &attempt->job);
    else
        output_hold(host, respond, attempt);
}

Status attempt_check_origin(Call *call, const Attempt *attempt)
{
    return client_is_own_page(call->arena, call->host, attempt->request)
               ? OK
               : refuse(call, "bad_origin", "Only this server's own page may do that.");
}

Status attempt_read_body(Call *call, Attempt *attempt, const Schema *fields)
{
    Value bytes = http_body(attempt->request);
    TRY(attempt_check_origin(call, attempt));
    TRY(json_decode(call->arena, bytes.text, bytes.count, 2, &attempt->body));
    return schema_check_fields(call->arena, fields, "the body", &attempt->body);
}

static Status count_for_address(Call *call, Attempt *attempt, Limiter *limiter, Rate rate)
{
    if (call->host->barred)
        return refusal(call->arena, "not_open", "%s", call->host->barred);
    if (worker_backlog(attempt->attempts->worker) >= MAX_WAITING_HASHES || output_is_behind(call->host))
        return refusal_busy(call->arena);
    attempt->address = client_limited_address(call->arena, call->host, attempt->request);
    if (attempt->address && !limiter_take(limiter, attempt->address, rate, clock_steady_ms(&call->host->clock)))
        return refuse_too_many(call);
    return OK;
}

Status attempt_count_sign_up(Call *call, Attempt *attempt)
{
    return count_for_address(call, attempt, &attempt->attempts->sign_ups, SIGN_UPS_PER_ADDRESS);
}

Status attempt_count_login(Call *call, Attempt *attempt)
{
    return count_for_address(call, attempt, &attempt->attempts->logins, LOGINS_PER_ADDRESS);
}

Status attempt_require_password(Call *call, Attempt *attempt, const char *mismatch)
{
    attempt->mismatch = mismatch;
    if (password_check(call->arena, value_text(attempt->body, "password"), &attempt->guess).error)
        return refuse_mismatch(call, attempt);
    TRY(attempt_count_login(call, attempt));
    if (!attempt->player)
        return refuse_mismatch(call, attempt);
    if (!count_guess(attempt))
        return refuse_too_many(call);
    TRY(password_load(call, attempt->player, &attempt->known_hash));
    return attempt->known_hash ? OK : refuse_mismatch(call, attempt);
}

void attempts_start(Attempts *attempts, Host *host)
{
    attempts->worker = worker_new();
    attempts->hashed = trigger_worker(host->loop, attempts->worker);
}

void attempts_drain(Attempts *attempts)
{
    attempts->stopping = true;
    worker_drain(attempts->worker);
}

void attempts_free(Attempts *attempts)
{
    trigger_free(attempts->hashed);
    worker_free(attempts->worker);
    limiter_free(&attempts->sign_ups);
    limiter_free(&attempts->logins);
    limiter_free(&attempts->address_guesses);
    limiter_free(&attempts->account_guesses);
}
