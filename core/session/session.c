#include "session/session.h"

#include "base/json.h"
#include "kernel/output.h"
#include "kernel/version/mods.h"
#include "net/websocket.h"
#include "session/accounts.h"
#include "session/locales.h"

const Table PRESENCE = {"presence", 1};

typedef struct Sessions {
    Map closing; /* player → live Session that has a `closing_code` */
    Trigger *sweep;
} Sessions;

typedef struct Disconnection {
    const char *player;
    int code;
} Disconnection;

/* How a text is to go. */
typedef struct Manner {
    bool overtakes; /* what is waiting for the disk */
    Haste haste;
    int close_code; /* if set, the text is the reason */
} Manner;

typedef struct Outgoing {
    Session *session;
    Manner manner;
    size_t size;
    char text[];
} Outgoing;

typedef struct Push {
    Value players, data;
    const char *event;
    Haste haste;
} Push;

static Sessions *sessions_of(const Host *host)
{
    return host_state(host, &SESSIONS_SYSTEM);
}

Session *session_of(const Host *host, const char *player)
{
    return player ? map_get(&host->sessions, player) : NULL;
}

bool session_is_developer(const Session *session)
{
    return session && session->host->setup->dev && (session->transport.local || session->admin);
}

static void transmit(Session *session, Manner manner, const char *text, size_t size)
{
    const Transport *transport = &session->transport;
    if (transport->send && manner.close_code)
        transport->close(transport->data, manner.close_code, text);
    else if (transport->send)
        transport->send(transport->data, text, size, manner.haste);
}

static void free_session(Session *session)
{
    free(session->name);
    free(session);
}

static void release(void *data, bool durable)
{
    Outgoing *outgoing = data;
    Session *session = outgoing->session;
    if (durable || outgoing->manner.close_code)
        transmit(session, outgoing->manner, outgoing->text, outgoing->size);
    session->held_bytes -= outgoing->size;
    if (!--session->held_count && !session->transport.send)
        free_session(session);
    free(outgoing);
}

static void enqueue(Session *session, Manner manner, Value text)
{
    const Transport *transport = &session->transport;
    if (!transport->send)
        return;
    if (session->held_bytes + transport->backlog(transport->data) > SESSION_MAX_UNSENT_BYTES) {
        transmit(session, (Manner){.close_code = WS_POLICY}, "too much output is waiting to be read", 0);
    } else if (manner.overtakes || (output_is_clear(session->host) && !session->held_count)) {
        transmit(session, manner, text.text, text.count);
    } else {
        Outgoing *outgoing = memory_take(sizeof(Outgoing) + text.count + 1);
        *outgoing = (Outgoing){.session = session, .manner = manner, .size = text.count};
        *(char *)mempcpy(outgoing->text, text.text, text.count) = '\0';
        session->held_count++;
        session->held_bytes += text.count;
        output_hold(session->host, release, outgoing);
    }
}

void session_send(Session *session, Value json)
{
    enqueue(session, (Manner){0}, json);
}

void session_send_at_once(Session *session, Value json)
{
    enqueue(session, (Manner){.overtakes = true}, json);
}

Value event_encode(Arena *arena, const char *event, Value data)
{
    return json_encode(arena, V_MAP({"event", v_text(event)}, {"data", data}));
}

void session_send_event(Session *session, const char *event, Value data)
{
    SCRATCH(arena);
    session_send(session, event_encode(&arena, event, data));
}

static void push_to(Call *call, Session *session, Value *by_locale)
{
    const Push *push = call_data(call, Push);
    if (!session)
        return;
    Value json = value_get(*by_locale, session->locale);
    if (json.type == VALUE_NULL) {
        Value data = translate_fields(call->arena, call->version, session->locale, push->data);
        json = event_encode(call->arena, push->event, data);
        value_add(call->arena, by_locale, session->locale, json);
    }
    bool is_their_doing = push->haste == HASTE_LINGERS && text_equal(session->player, call->player);
    enqueue(session, (Manner){.haste = is_their_doing ? HASTE_PROMPT : push->haste}, json);
}

static void deliver_push(Call *call)
{
    const Push *push = call_data(call, Push);
    Value by_locale = V_EMPTY_MAP;
    EACH_ITEM (player, push->players)
        push_to(call, session_of(call->host, player->text), &by_locale);
    if (push->players.type != VALUE_NULL)
        return;
    MAP_EACH (entry, &call->host->sessions)
        push_to(call, entry->value, &by_locale);
}

/* As its first reader will get it. */
static Status count_message(Call *call, Value players, Value data)
{
    const Session *reader = session_of(call->host, value_as_text(value_at(players, 0)));
    Tally *tally = mod_tally(call, call->mod);
    tally->pushed_bytes +=
        value_weight(translate_fields(call->arena, call->version, reader ? reader->locale : NULL, data)) + 64;
    if (tally->pushed_bytes > SCRIPT_MAX_PUSHED_BYTES)
        return mistake(call, "a mod may send at most %d KiB of messages in one transaction",
                       SCRIPT_MAX_PUSHED_BYTES >> 10);
    return OK;
}

static Status push_on_commit(Call *call, Push push)
{
    if (call->mod)
        TRY(count_message(call, push.players, push.data));
    Push *kept = ARENA_NEW(call->arena, Push);
    *kept = push;
    kept->players = value_copy(call->arena, push.players);
    kept->data = value_copy(call->arena, push.data);
    call_on_commit(call, deliver_push, CALL_DATA(Push, kept));
    return OK;
}

Status call_broadcast(Call *call, Value players, const char *event, Value data)
{
    return push_on_commit(call, (Push){.players = players, .data = data, .event = event});
}

Status call_broadcast_lingering(Call *call, Value players, const char *event, Value data)
{
    return push_on_commit(call, (Push){.players = players, .data = data, .event = event, .haste = HASTE_LINGERS});
}

Status call_send(Call *call, const char *player, const char *event, Value data)
{
    return session_of(call->host, player) ? call_broadcast(call, V_LIST(v_text(player)), event, data) : OK;
}

static Status emit_presence(Call *call, const char *event)
{
    call_note_change(call, &PRESENCE, call->player);
    return player_emit(call, event, call->player, V_EMPTY_MAP);
}

static Status join(Call *call)
{
    Session *session = call_data(call, Session);
    Account account;
    call->player = session->player;
    TRY(account_load(call, session->player, &account));
    TEXT_STORE(session->locale, account.locale ? account.locale : "");
    session->name = memory_text(account.name);
    session->admin = value_lists(account.roles, ADMIN);
    TRY(call_send(call, call->player, "hello",
                  V_MAP({"player", V_MAP({"id", v_text(account.id)}, {"name", v_text(account.name)})},
                        {"server", value_get(version_config(call->version, "server"), "id")},
                        {"now_ms", v_int(call->now_ms)},
                        {"ahead_of_utc_ms", v_int(calendar_ahead_ms(&call->host->clock.calendar, call->now_ms))},
                        {"dev", v_bool(session_is_developer(session))})));
    return emit_presence(call, "player.joined");
}

static Status leave(Call *call)
{
    call->player = call_data(call, char);
    return emit_presence(call, "player.left");
}

static void detach(Session *session)
{
    if (!session->live)
        return;
    session->live = false;
    map_remove(&session->host->sessions, session->player);
    map_remove(&sessions_of(session->host)->closing, session->player);
    host_transact(session->host, "leaving", leave, CALL_DATA(char, session->player));
    EACH_SYSTEM (system, session->host->setup->systems)
        if (system->disconnected)
            system->disconnected(session->host, session->player);
}

void session_end(Session *session, int code, const char *reason)
{
    detach(session);
    enqueue(session, (Manner){.close_code = code}, v_text(reason));
}

void sessions_sweep(Host *host)
{
    for (Session *session; (session = map_first(&sessions_of(host)->closing));)
        session_end(session, session->closing_code,
                    session->closing_code == CLOSE_DISMISSED ? "sent away by a moderator" : "logged out");
}

static void sweep(void *host)
{
    sessions_sweep(host);
}

static void mark_closing(Call *call)
{
    const Disconnection *asked = call_data(call, Disconnection);
    Session *session = session_of(call->host, asked->player);
    if (!session)
        return;
    session->closing_code = asked->code;
    map_put(&sessions_of(call->host)->closing, session->player, session);
    trigger_now(sessions_of(call->host)->sweep);
}

void call_disconnect(Call *call, const char *player, int code)
{
    Disconnection *asked = ARENA_NEW(call->arena, Disconnection);
    *asked = (Disconnection){player, code};
    call_on_commit(call, mark_closing, CALL_DATA(Disconnection, asked));
}

void sessions_bar(Host *host, const char *reason)
{
    host->barred = reason;
    while (reason && host->sessions.count)
        session_end(map_first(&host->sessions), CLOSE_TRY_LATER, reason);
}

void session_release(Session *session)
{
    detach(session);
    session->transport = (Transport){NULL};
    if (!session->held_count)
        free_session(session);
}

Session *session_open(Host *host, const char *player, const char *login, Transport transport)
{
    Session *earlier = session_of(host, player), *session = NEW(Session);
    if (earlier)
        session_end(earlier, CLOSE_TAKEN_OVER, "this account has connected somewhere else");
    *session = (Session){.host = host, .number = ++host->turns, .transport = transport, .live = true};
    TEXT_STORE(session->player, player);
    TEXT_STORE(session->login, login);
    map_put(&host->sessions, player, session);
    host_transact(host, "joining", join, CALL_DATA(Session, session));
    return session;
}

static void start(Host *host)
{
    sessions_of(host)->sweep = trigger_timer(host->loop, sweep, host);
}

static void stop(Host *host)
{
    trigger_free(sessions_of(host)->sweep);
    map_free(&sessions_of(host)->closing, NULL);
}

static void drain(Host *host)
{
    for (Session *session; (session = map_first(&host->sessions));)
        session_end(session, host->failure.error ? WS_SERVER_FAULT : WS_GOING_AWAY,
                    host->failure.error ? "the server cannot write to its disk" : "the server is stopping");
}

static void show_fault(Host *host, const char *message)
{
    MAP_EACH (entry, &host->sessions)
        if (session_is_developer(entry->value))
            session_send_event(entry->value, "script.error", V_MAP({"message", v_text(message)}));
}

const System SESSIONS_SYSTEM = {
    "sessions",
    .events = EVENTS({"player.joined", "A player has connected.", FIELDS(OBJECT("player", "Player", "Who."))},
                     {"player.left", "A player's connection has ended. A crash skips this.",
                      FIELDS(OBJECT("player", "Player", "Who."))}),
    .state_size = sizeof(Sessions),
    .start = start,
    .show_fault = show_fault,
    .drain = drain,
    .stop = stop,
};
