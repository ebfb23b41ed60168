#include "game/market/protocol/sync.h"

#include "game/market/protocol/books.h"
#include "game/market/protocol/mail.h"
#include "game/market/protocol/pending.h"
#include "game/market/protocol/service.h"
#include "game/market/protocol/trim.h"

enum { MAX_UPLOADED = 32 };
/* An answer has room for the outcomes of a message's intents, and for what the exchange takes from the inbox. */
enum { MAX_DECIDED = 128, MAX_MAIL = MAX_DECIDED + SERVICE_MAX_COLLECTED };
/* In one transaction, which has limits on mods' time and events. */
enum { MAX_READ_AT_ONCE = 64, MAX_SLOW_QUOTES = 16 };

const Table HOME_STATE = {"market_home", 1};

Status home_state(Tx *tx, HomeState *state)
{
    Value row;
    TRY(tx_get(tx, &HOME_STATE, "", &row));
    *state = (HomeState){.id = value_text(row, "id"),
                         .exchange = value_text(row, "exchange"),
                         .applied = value_int(row, "applied"),
                         .chain = value_text(row, "chain"),
                         .heard = value_int(row, "heard"),
                         .newest = value_text(row, "newest"),
                         .roster = value_get(row, "roster"),
                         .restored = value_bool(row, "restored")};
    return OK;
}

Status home_save(Tx *tx, const HomeState *state)
{
    return tx_put(tx, &HOME_STATE, "",
                  V_MAP({"id", v_text(state->id)}, {"exchange", v_text(state->exchange)},
                        {"applied", v_int(state->applied)}, {"chain", v_text(state->chain)},
                        {"heard", v_int(state->heard)}, {"newest", v_text(state->newest)}, {"roster", state->roster},
                        {"restored", v_bool(state->restored)}));
}

/* Most answers change nothing, and then nothing is written. */
static Status save(Tx *tx, const HomeState *state)
{
    HomeState old;
    TRY(home_state(tx, &old));
    if (old.id && text_equal(old.exchange, state->exchange) && text_equal(old.chain, state->chain) &&
        old.heard == state->heard && old.restored == state->restored &&
        value_int(old.roster, "version") == value_int(state->roster, "version"))
        return OK;
    return home_save(tx, state);
}

Status home_start(Home *home, const char *new_id, bool restored)
{
    HomeState state;
    TRY(home_state(home->tx, &state));
    home->id = state.id = state.id ? state.id : new_id;
    /* One backup holds both sides of an embedded exchange. */
    state.restored |= restored && (home->shared || state.exchange);
    return save(home->tx, &state);
}

Status home_open(Home *home)
{
    HomeState state;
    TRY(home_state(home->tx, &state));
    home->id = state.id;
    return OK;
}

/* Newest first, so that a listing that has closed is never open again, not even for a moment. */
static Status add_upload(Tx *tx, const HomeState *state, const Connection *connection, Value *message)
{
    Value outcomes = V_EMPTY_LIST;
    int64_t number = 0;
    Scan scan = {.table = &MAIL_JOURNAL,
                 .reverse = true,
                 .key = key_number(tx->arena, MIN(connection->to_upload, state->heard) + 1)};
    while (!number && scan_next(tx, &scan)) {
        Value outcome;
        TRY(tx_get(tx, &MAIL_HEARD, scan.value.text, &outcome));
        if (outcomes.count < MAX_UPLOADED)
            value_push(tx->arena, &outcomes, outcome);
        else
            number = strtoll(scan.key, NULL, 10);
    }
    TRY(scan.status);
    value_add(tx->arena, message, "outcomes", outcomes);
    value_add(tx->arena, message, "to_upload", v_int(connection->to_upload));
    value_add(tx->arena, message, "rest", v_int(number));
    return OK;
}

/* The oldest intents whose outcomes are not among the unread mail. */
static Status unanswered(Home *home, const Connection *connection, int limit, Value *intents)
{
    Map answered = {0};
    EACH_ITEM (outcome, connection->unread)
        if (text_equal(value_text(value_get(*outcome, "by"), "home"), home->id))
            map_put(&answered, value_text(*outcome, "token"), home);
    Status status = pending_oldest_but(home->tx, &answered, limit, intents);
    map_free(&answered, NULL);
    return status;
}

/* Beside the outcomes, it asks for the prices that the next message will need. */
static Status add_sync(Home *home, const HomeState *state, const Connection *connection, Value *message)
{
    Arena *arena = home->tx->arena;
    Value rows, intents = V_EMPTY_LIST;
    int room = home->shared ? MAX_DECIDED : MAX_READ_AT_ONCE / 2;
    int looked_at = 2 * room, quote_room = home->admits_slowly ? MAX_SLOW_QUOTES : looked_at;
    TRY(unanswered(home, connection, looked_at, &rows));
    EACH_ITEM (row, rows) {
        Intent intent = intent_read(*row);
        intent.give_up = state->restored || home->now_ms - intent.at_ms >= GIVE_UP_AFTER_MS;
        int *left = intent_asks_price(&intent) ? &quote_room : &room;
        if ((*left)-- > 0)
            value_push(arena, &intents, intent_write(arena, &intent));
    }
    value_add(arena, message, "intents", intents);
    value_add(arena, message, "most_mail", v_int(connection->open ? MAX_MAIL : MAX_READ_AT_ONCE));
    return OK;
}

/* How long the home's log on its exchange should be. A shared one never had what was trimmed before the home joined. */
static Status count_heard(Home *home, const HomeState *state, int64_t *heard)
{
    Trimmed trimmed = {0};
    if (home->shared)
        TRY(trimmed_load(home->tx, &trimmed));
    *heard = state->heard - trimmed.count;
    return OK;
}

static void move_past(Arena *arena, HomeState *state, const char *token)
{
    state->applied++;
    state->chain = books_chain(arena, state->chain, token);
}

Status sync_next(Home *home, Connection *connection, Value *message)
{
    HomeState state;
    int64_t heard;
    *message = V_NULL;
    if (connection->waiting)
        return OK;
    TRY(home_state(home->tx, &state));
    TRY(count_heard(home, &state, &heard));
    /* It speaks as from the end of the unread mail. Not so for `heard`, which a crash must never lower. */
    EACH_ITEM (outcome, connection->unread) {
        state.newest = value_text(*outcome, "token");
        move_past(home->tx->arena, &state, state.newest);
    }
    connection->waiting = true;
    connection->send_again = false;
    connection->calls++;
    *message = value_copy(home->tx->arena, V_MAP({"call", v_int(connection->calls)}, {"home", v_text(state.id)},
                                                 {"name", v_text(home->name)}, {"shared", v_bool(home->shared)},
                                                 {"exchange", v_text(state.exchange)},
                                                 {"epoch", v_int(connection->epoch)}, {"now_ms", v_int(home->now_ms)},
                                                 {"heard", v_int(heard)}, {"newest", v_text(state.newest)},
                                                 {"applied", v_int(state.applied)}, {"chain", v_text(state.chain)},
                                                 {"roster", state.roster}, {"resend", v_bool(connection->resend)}));
    if (!connection->epoch)
        return OK;
    return connection->to_upload ? add_upload(home->tx, &state, connection, message)
                                 : add_sync(home, &state, connection, message);
}

/* An outcome done at this home's asking, which it has no record of asking for, means that its store has gone back
 * in time. */
static Status is_forgotten(Home *home, const Outcome *outcome, bool *forgotten)
{
    Intent intent;
    TRY(pending_get(home->tx, outcome->token, &intent));
    *forgotten = outcome->decision == DONE && outcome->kind != EXPIRE && home_is(home, &outcome->by) &&
                 (!intent.token || (outcome->kind == BUY && !intent.price));
    return OK;
}

Status sync_read_outcome(Home *home, HomeState *state, const Outcome *outcome)
{
    move_past(home->tx->arena, state, outcome->token);
    state->newest = outcome->token;
    return mail_apply(home, outcome, ++state->heard, state->restored);
}

/* The home's place in its log is a number and a hash of all the tokens up to there. If the exchange has another hash,
 * the log has been rebuilt, and the mail starts again from 1. That does no harm, since only an outcome that has not
 * been heard is applied. */
static Status read_mail(Home *home, HomeState *state, int64_t after, Value mail)
{
    if (after != state->applied) {
        state->applied = 0;
        state->chain = NULL;
    }
    EACH_ITEM (row, mail) {
        Outcome outcome = outcome_read(*row), heard;
        bool forgotten = false;
        if (!outcome.token)
            return fail(home->tx->arena, "corrupt", "the exchange's log names an outcome that it does not have");
        TRY(mail_heard(home->tx, outcome.token, &heard));
        if (!heard.token)
            TRY(is_forgotten(home, &outcome, &forgotten));
        state->restored |= forgotten;
        if (!heard.token) {
            TRY(sync_read_outcome(home, state, &outcome));
            continue;
        }
        move_past(home->tx->arena, state, outcome.token);
    }
    return OK;
}

Status sync_read(Home *home, Connection *connection, uint32_t most)
{
    HomeState state;
    Value mail = connection->unread;
    if (!mail.count)
        return OK;
    mail.count = MIN(mail.count, most);
    connection->unread.items += mail.count;
    connection->unread.count -= mail.count;
    TRY(home_state(home->tx, &state));
    TRY(read_mail(home, &state, state.applied, mail));
    connection->open &= !state.restored;
    return save(home->tx, &state);
}

/* Only in the ordinary run of trading, and only up to two answers' mail. */
static bool can_leave_unread(const Home *home, const Connection *connection, const HomeState *state, int64_t heard,
                             Value answer)
{
    uint32_t unread = connection->unread.count;
    bool is_whole = true;
    EACH_ITEM (outcome, value_get(answer, "mail"))
        is_whole &= value_has(*outcome, "token");
    return home->shared && connection->open && is_whole && state->applied >= heard && value_has(answer, "mail") &&
           value_int(answer, "after") == state->applied + unread && unread <= MAX_MAIL &&
           (unread || value_get(answer, "quotes").count || value_get(answer, "mail").count > MAX_READ_AT_ONCE);
}

static void leave_unread(Arena *scratch, Connection *connection, Value mail)
{
    Arena arena = {0};
    Value all = V_EMPTY_LIST;
    EACH_ITEM (part, V_LIST(connection->unread, mail))
        EACH_ITEM (outcome, *part)
            value_push(scratch, &all, *outcome);
    connection->unread = value_copy(&arena, all);
    arena_free(&connection->arena);
    connection->arena = arena;
}

static Status hear_sync(Home *home, Connection *connection, HomeState *state, Value answer, bool reads_later)
{
    Value left, mail = value_get(answer, "mail");
    bool more = value_bool(answer, "more") || (!reads_later && mail.count > MAX_READ_AT_ONCE);
    if (reads_later) {
        leave_unread(home->tx->arena, connection, mail);
    } else {
        mail.count = MIN(mail.count, MAX_READ_AT_ONCE);
        TRY(read_mail(home, state, value_int(answer, "after"), mail));
    }
    EACH_ENTRY (quote, state->restored ? V_NULL : value_get(answer, "quotes")) {
        Listing listing = listing_read(quote->value);
        TRY(pending_quote(home, quote->key, &listing));
    }
    TRY(unanswered(home, connection, 1, &left));
    /* The intents in a backup are from another life of this server, so all of them end before it goes on. */
    state->restored &= more || left.count;
    connection->due_ms = value_int(answer, "due_ms");
    connection->open |= !more;
    connection->send_again |= left.count || mail.count;
    return OK;
}

Status sync_hear(Home *home, Connection *connection, Value message, Value answer)
{
    HomeState state;
    if (!connection->waiting || value_int(message, "call") != connection->calls)
        return OK;
    TRY(home_state(home->tx, &state));
    int64_t heard;
    TRY(count_heard(home, &state, &heard));
    Connection before = *connection;
    connection->waiting = false;
    connection->epoch = value_int(answer, "epoch");
    connection->to_upload = value_int(answer, "to_upload");
    connection->has_conflicts = value_bool(answer, "has_conflicts");
    connection->resend &= !(connection->epoch && value_bool(message, "resend"));
    connection->closed = value_get(answer, "awaited").count;
    connection->send_again |= !connection->epoch || !before.epoch || connection->to_upload != before.to_upload ||
                              connection->closed != before.closed || value_bool(answer, "again");
    if (home->shared && connection->epoch) {
        state.exchange = value_text(answer, "exchange");
        state.roster = value_get(answer, "roster");
    }
    state.restored |= value_int(answer, "heard") > heard;
    EACH_ITEM (uid, value_get(answer, "conflicts"))
        home->goods->report(
            home, arena_format(home->tx->arena,
                               "golem %s has two histories since the exchange was restored; see market.conflicts",
                               uid->text));
    bool reads_later = !state.restored && can_leave_unread(home, connection, &state, heard, answer);
    /* Otherwise the answer's mail does not follow what has been applied, and all of it is asked for again. */
    if (connection->unread.count && !reads_later) {
        connection->unread = V_NULL;
        connection->send_again = true;
    } else if (value_has(answer, "mail")) {
        TRY(hear_sync(home, connection, &state, answer, reads_later));
    }
    connection->open &= value_has(answer, "mail") && !state.restored;
    return save(home->tx, &state);
}

void sync_lose(Connection *connection)
{
    connection->waiting = connection->open = false;
    connection->unread = V_NULL;
}

void sync_reset(Connection *connection)
{
    arena_free(&connection->arena);
    *connection = (Connection){.calls = connection->calls, .resend = connection->resend};
}
