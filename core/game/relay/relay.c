/* Mods' events that every server on the exchange hears. */
#include "base/json.h"
#include "game/exchange/conversation.h"
#include "game/relay/bulletins.h"
#include "game/relay/erasure.h"

enum { MAX_DATA_BYTES = 4096, MAX_DATA_DEPTH = 16 };

/* number → {token, server, at_ms, event, data as JSON, players} */
static const Table OUTGOING = {"relay_outgoing", 1};
static const Table COUNTERS = {"relay_counter", 1}; /* "posted" → the last of those numbers; "heard" → the log's */

extern const System RELAY_SYSTEM;

typedef struct Relay {
    Conversation conversation;
    Erasure erasure;
    int64_t started_ms; /* monotonic */
} Relay;

static Relay *relay_of(const Host *host)
{
    return host_state(host, &RELAY_SYSTEM);
}

/* Checks it again on arrival, since a post may come from another release. */
static Status emit_post(Call *call, Value post)
{
    const char *event = value_text(post, "event");
    Value json = value_get(post, "data"), data;
    if (!event || version_find(call->version, "event", event))
        return refuse(call, "bad_post", "only the server itself emits that event; choose a name of your own");
    if (json.type != VALUE_TEXT || json.count > MAX_DATA_BYTES)
        return refusal(call->arena, "bad_post", "the data may be at most %d bytes of JSON", MAX_DATA_BYTES);
    TRY(json_decode(call->arena, json.text, json.count, MAX_DATA_DEPTH, &data));
    return call_emit(call, event,
                     V_MAP({"data", data}, {"server", value_get(post, "server")},
                           {"here", v_bool(text_equal(value_text(post, "server"), exchange_server(call->host)))}));
}

static Status speak(Call *call)
{
    Value heard, posts = V_EMPTY_LIST, keys = V_EMPTY_LIST;
    TRY(tx_get(call->tx, &COUNTERS, "heard", &heard));
    Scan scan = {&OUTGOING};
    while (posts.count < BULLETINS_BATCH && scan_next(call->tx, &scan)) {
        value_push(call->arena, &posts, scan.value);
        value_push(call->arena, &keys, v_text(scan.key));
    }
    TRY(scan.status);
    return call_return(call,
                       V_MAP({"after", heard}, {"now_ms", v_int(call->now_ms)},
                             {"since_ms", v_int(call->now_ms - (monotonic_ms() - relay_of(call->host)->started_ms))},
                             {"posts", posts}, {"keys", keys}));
}

static Status hear(Call *call, Value answer, bool *more)
{
    EACH_ITEM (key, arg(call, "keys"))
        TRY(tx_delete(call->tx, &OUTGOING, key->text));
    EACH_ITEM (post, value_get(answer, "posts")) {
        Status status =
            text_equal(value_text(*post, "server"), exchange_server(call->host)) ? OK : emit_post(call, *post);
        if (status.error && !status.error->refusal)
            return status;
    }
    *more = arg(call, "keys").count == BULLETINS_BATCH || value_get(answer, "posts").count == BULLETINS_BATCH;
    TRY(erasure_resume(call, &relay_of(call->host)->erasure, value_text(answer, "incarnation")));
    bool has_moved = !value_has(call->args, "after") || arg_int(call, "after") != value_int(answer, "until");
    return has_moved ? tx_put(call->tx, &COUNTERS, "heard", value_get(answer, "until")) : OK;
}

static Status queue(Call *call, Value post)
{
    Value posted, players;
    TRY(erasure_find_players(call, arg(call, "data"), &players));
    value_add(call->arena, &post, "players", players);
    TRY(tx_get(call->tx, &COUNTERS, "posted", &posted));
    int64_t number = value_as_int(posted) + 1;
    TRY(tx_put(call->tx, &COUNTERS, "posted", v_int(number)));
    TRY(tx_put(call->tx, &OUTGOING, key_number(call->arena, number), post));
    if (number > BULLETINS_KEPT)
        TRY(tx_delete(call->tx, &OUTGOING, key_number(call->arena, number - BULLETINS_KEPT)));
    return conversation_prompt(call, &relay_of(call->host)->conversation);
}

static Status lua_emit_everywhere(Call *call)
{
    Value post = V_MAP({"token", v_text(call_new_id(call))}, {"server", v_text(exchange_server(call->host))},
                       {"at_ms", v_int(call->now_ms)}, {"event", arg(call, "event")},
                       {"data", json_encode(call->arena, arg(call, "data"))});
    Status status = emit_post(call, post);
    if (status.error)
        return mistake(call, "gm.emit_everywhere: %s", status.error->message);
    return exchange_is_shared(call->host) ? queue(call, post) : OK;
}

static Status forget_player(Call *call)
{
    Relay *relay = relay_of(call->host);
    Scan scan = {.table = &OUTGOING};
    while (scan_next(call->tx, &scan)) {
        bool applies;
        TRY(erasure_applies(call, scan.value, &applies));
        if (applies)
            TRY(tx_delete(call->tx, &OUTGOING, scan.key));
    }
    TRY(scan.status);
    TRY(erasure_note_deletion(call, &relay->erasure));
    return exchange_is_shared(call->host) ? conversation_prompt(call, &relay->conversation) : OK;
}

static void start(Host *host)
{
    *relay_of(host) =
        (Relay){.conversation = {.system = &RELAY_SYSTEM, .procedure = bulletins_swap, .speak = speak, .hear = hear},
                .started_ms = monotonic_ms()};
    conversation_start(&relay_of(host)->conversation, host);
}

static void stop(Host *host)
{
    conversation_stop(&relay_of(host)->conversation);
}

const System RELAY_SYSTEM = {
    "relay",
    "The exchange keeps the latest 1,000 events, and a server that was down or cut off hears those late. A restore of "
    "either side may lose or repeat some, so send news this way, and never value. An event is dropped when a player "
    "deletes their account, if they caused it or its data has them, their id or their name as a value.",
    .classes = CLASSES(
        {"Relayed", "What a listener gets from `gm.emit_everywhere`.",
         FIELDS({"data", SCHEMA_ANY, "As JSON holds it: texts from `gm.t` work, and objects lose their methods."},
                {"server", SCHEMA_NAME, "The id of the one that it is from."},
                {"here", SCHEMA_BOOL, "That is this one."})}),
    .functions = FUNCTIONS(
        {"emit_everywhere",
         "Emits an event here, and then once on each other server on the exchange. Listeners get a "
         "`Relayed`.",
         lua_emit_everywhere, PHASE_WRITE,
         FIELDS({"event", SCHEMA_NAME}, {"data", SCHEMA_ANY, "Up to 4 KiB of JSON and 16 levels.", DEFAULT_EMPTY})}),
    .tables = TABLES(&OUTGOING, &COUNTERS, &BULLETINS, &BULLETIN_TOKENS, &BULLETIN_HEAD, &RELAY_ERASURES),
    .state_size = sizeof(Relay),
    .start = start,
    .stop = stop,
    .forget_player = forget_player,
};
