#include "session/request.h"

#include "base/json.h"
#include "kernel/lua/faults.h"
#include "kernel/output.h"
#include "net/websocket.h"
#include "session/commands.h"
#include "session/deferred.h"
#include "session/keys.h"
#include "session/locales.h"

enum { MAX_ID_BYTES = 128, BURST_SECONDS = 4 };

static const Schema ENVELOPE[] = {
    {"id", SCHEMA_ANY, .optional = true},
    {"op", SCHEMA_TEXT, .min = 1, .max = 100},
    {"args", SCHEMA_ANY, .optional = true},
    {"key", SCHEMA_TEXT, .min = 1, .max = 128, .optional = true},
    {NULL},
};

typedef struct Answer {
    Console console;
    char json[];
} Answer;

static void release_answer(void *data, bool durable)
{
    static const char LOST[] = "{\"ok\":false,\"error\":{\"code\":\"store_failed\",\"message\":\"the server cannot "
                               "write to its disk, and has stopped\"}}";
    Answer *answer = data;
    answer->console.answer(answer->console.data, v_text(durable ? answer->json : LOST));
    free(answer);
}

static void send_reply(Host *host, const Request *request, Value outcome)
{
    SCRATCH(arena);
    Value reply = V_MAP({"id", request->id});
    value_add_all(&arena, &reply, outcome);
    Value json = json_encode(&arena, reply);
    if (request->session) {
        session_send(request->session, json);
        return;
    }
    Answer *answer = memory_new(sizeof(Answer) + json.count + 1);
    answer->console = request->console;
    memcpy(answer->json, json.text, json.count);
    output_hold(host, release_answer, answer);
}

void request_reply(Host *host, const Request *request, Value outcome)
{
    if (!request->session || request->id.type != VALUE_NULL)
        send_reply(host, request, outcome);
}

static Value failure(Arena *arena, Value error)
{
    return value_copy(arena, V_MAP({"ok", v_bool(false)}, {"error", error}));
}

Value outcome_of(Call *call, const char *player, const char *op, Status status, Value result)
{
    if (!status.error) {
        Value outcome = V_EMPTY_MAP;
        value_add(call->arena, &outcome, "ok", v_bool(true));
        value_add(call->arena, &outcome, "result", result.type == VALUE_NULL ? V_EMPTY_MAP : result);
        return outcome;
    }
    if (!status.error->refusal)
        fault_report(call->host, op, status);
    const Session *session = session_of(call->host, player);
    bool reveal = !player || session_is_developer(session);
    return failure(call->arena,
                   translate_error(call->arena, call->version, session ? session->locale : NULL, status, reveal));
}

static Status run_command(Call *call)
{
    Request *request = call->turn->request;
    return command_run(call, request->op, request->args);
}

static void reply_on_commit(Call *call)
{
    request_reply(call->host, call->turn->request, call->result);
}

/* Whatever the command does, this transaction commits: a refusal is remembered under its key too. */
static Status serve(Call *call)
{
    Request *request = call->turn->request = call_data(call, Request);
    Value outcome = V_NULL;
    if (!command_takes_key(call->version, request->op))
        request->key = NULL;
    Status status = request->key ? key_recall(call, request, &outcome) : OK;
    if (!status.error && outcome.type == VALUE_NULL && !request->ticket) {
        status = call_attempt(call, run_command);
        if (status.error)
            request->ticket = NULL;
        if (!request->ticket)
            outcome = outcome_of(call, call->player, request->op, status, call->result);
        call_deliver_events(call);
        if (request->key && !status_is(status, "busy"))
            TRY(key_remember(call, request, outcome));
    } else if (status.error) {
        outcome = outcome_of(call, call->player, request->op, status, V_NULL);
    }
    call->result = outcome;
    if (request->ticket)
        deferred_await(call, request);
    else
        call_on_commit(call, reply_on_commit, NO_CALL_DATA);
    return OK;
}

Status request_decode(Arena *arena, const char *text, size_t size, Request *request)
{
    Value message;
    Status status = json_decode(arena, text, size, REQUEST_MAX_DEPTH, &message);
    Value id = value_get(message, "id");
    bool usable = id.type == VALUE_INT || id.type == VALUE_REAL || (id.type == VALUE_TEXT && id.count <= MAX_ID_BYTES);
    request->id = usable ? id : V_NULL;
    TRY(status);
    if (!usable && id.type != VALUE_NULL)
        return refusal(arena, "bad_request", "id must be a number, or text of at most %d bytes", MAX_ID_BYTES);
    status = schema_check_fields(arena, ENVELOPE, "a request", &message);
    if (status.error)
        return refusal(arena, "bad_request", "%s", status.error->message);
    request->op = value_text(message, "op");
    request->args = value_get(message, "args");
    request->key = request->session ? value_text(message, "key") : NULL;
    return OK;
}

static void handle(Host *host, Request *request, bool limited, const char *text, size_t size)
{
    SCRATCH(arena);
    Session *session = request->session;
    Status status = request_decode(&arena, text, size, request);
    bool unreadable = status.error;
    if (!status.error && (limited || host->stopping))
        status = refusal_busy(&arena);
    bool unanswered = session && request->id.type == VALUE_NULL;
    if (!status.error && !(unanswered && command_run_outside_transaction(&arena, session, request->op, request->args)))
        status = call_transact(&(Call){host, .arena = &arena, .player = session ? session->player : NULL,
                                       .data = CALL_DATA(Request, request)},
                               serve);
    host->requests++;
    if (!status.error)
        return;
    if (!status.error->refusal)
        fault_report(host, request->op, status);
    Value error = translate_error(&arena, host->version, session ? session->locale : NULL, status, !session);
    (unreadable ? send_reply : request_reply)(host, request, failure(&arena, error));
}

void request_from_player(Session *session, const char *text, size_t size)
{
    if (!session->live || session->closing_code)
        return;
    __builtin_prefetch(session->avatar); /* most messages are moves */
    Host *host = session->host;
    double per_second = host->version->requests_per_second;
    Rate rate = {per_second, per_second * BURST_SECONDS};
    int64_t now_ms = monotonic_ms();
    bool limited = !bucket_take(&session->requests, rate, now_ms);
    if (limited && !bucket_take(&session->refused, rate, now_ms))
        session_end(session, WS_POLICY, "too many requests");
    else
        handle(host, &(Request){session}, limited, text, size);
}

void request_from_console(Host *host, Console console, const char *text, size_t size)
{
    handle(host, &(Request){.console = console}, false, text, size);
}
