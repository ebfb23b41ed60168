#include "game/market/protocol/home.h"

#include "game/market/protocol/books.h"
#include "game/market/protocol/mail.h"
#include "game/market/protocol/pending.h"

enum { MAX_INTENTS = 16, MAX_UPLOADED = 32 };

const Table HOME_STATE = {"market_home", 1};

Status home_state(Tx *tx, HomeState *state)
{
    Value row;
    TRY(tx_get(tx, &HOME_STATE, "", &row));
    *state = (HomeState){value_text(row, "id"),      value_text(row, "exchange"), value_int(row, "applied"),
                         value_text(row, "chain"),   value_int(row, "heard"),     value_text(row, "newest"),
                         value_bool(row, "restored")};
    return OK;
}

/* Most answers change nothing, and then nothing is written. */
static Status save(Tx *tx, const HomeState *state)
{
    HomeState old;
    TRY(home_state(tx, &old));
    if (old.id && text_equal(old.exchange, state->exchange) && text_equal(old.chain, state->chain) &&
        old.heard == state->heard && old.restored == state->restored)
        return OK;
    return tx_put(tx, &HOME_STATE, "",
                  V_MAP({"id", v_text(state->id)}, {"exchange", v_text(state->exchange)},
                        {"applied", v_int(state->applied)}, {"chain", v_text(state->chain)},
                        {"heard", v_int(state->heard)}, {"newest", v_text(state->newest)},
                        {"restored", v_bool(state->restored)}));
}

Status home_start(Desk *desk, const char *new_id, bool restored)
{
    HomeState state;
    TRY(home_state(desk->tx, &state));
    desk->home = state.id = state.id ? state.id : new_id;
    /* One backup holds both sides of an embedded exchange. */
    state.restored |= restored && (desk->shared || state.exchange);
    return save(desk->tx, &state);
}

Status home_open(Desk *desk)
{
    HomeState state;
    TRY(home_state(desk->tx, &state));
    desk->home = state.id;
    return OK;
}

/* Newest first, so that a listing that has closed is never open again, not even for a moment. */
static Status add_upload(Tx *tx, const HomeState *state, const Line *line, Value *message)
{
    Value deeds = V_EMPTY_LIST;
    int64_t number = MIN(line->owes, state->heard);
    for (; number && deeds.count < MAX_UPLOADED; number--) {
        Value token, deed;
        TRY(tx_get(tx, &MAIL_JOURNAL, key_number(tx->arena, number), &token));
        TRY(tx_get(tx, &MAIL_HEARD, token.text, &deed));
        value_push(tx->arena, &deeds, deed);
    }
    value_add(tx->arena, message, "deeds", deeds);
    value_add(tx->arena, message, "owes", v_int(line->owes));
    value_add(tx->arena, message, "rest", v_int(number));
    return OK;
}

static Status add_sync(Desk *desk, const HomeState *state, Value *message)
{
    Arena *arena = desk->tx->arena;
    Value rows, intents = V_EMPTY_LIST;
    TRY(pending_oldest(desk->tx, MAX_INTENTS, &rows));
    EACH_ITEM (row, rows) {
        Intent intent = intent_read(*row);
        intent.give_up = state->restored || desk->now_ms - intent.at_ms >= GIVE_UP_AFTER_MS;
        value_push(arena, &intents, intent_write(arena, &intent));
    }
    value_add(arena, message, "intents", intents);
    value_add(arena, message, "applied", v_int(state->applied));
    value_add(arena, message, "chain", v_text(state->chain));
    return OK;
}

Status home_next(Desk *desk, Line *line, Value *message)
{
    HomeState state;
    *message = V_NULL;
    if (line->waiting)
        return OK;
    TRY(home_state(desk->tx, &state));
    line->waiting = true;
    line->hurry = false;
    line->calls++;
    *message = value_copy(desk->tx->arena,
                          V_MAP({"call", v_int(line->calls)}, {"home", v_text(state.id)}, {"name", v_text(desk->name)},
                                {"shared", v_bool(desk->shared)}, {"exchange", v_text(state.exchange)},
                                {"epoch", v_int(line->epoch)}, {"now_ms", v_int(desk->now_ms)},
                                {"heard", v_int(state.heard)}, {"newest", v_text(state.newest)}));
    if (!line->epoch)
        return OK;
    if (line->owes)
        return !line->blocking || line->reconciling ? add_upload(desk->tx, &state, line, message) : OK;
    return !state.restored || line->reconciling ? add_sync(desk, &state, message) : OK;
}

/* A deed done at this home's asking, which it has no record of asking for, means that its store has gone back
 * in time. */
static Status is_forgotten(Desk *desk, const Deed *deed, bool *forgotten)
{
    Intent intent;
    TRY(pending_get(desk->tx, deed->token, &intent));
    *forgotten = deed->outcome == DONE && deed->kind != EXPIRE && desk_serves(desk, &deed->by) &&
                 (!intent.token || (deed->kind == BUY && !intent.price));
    return OK;
}

static Status read_mail(Desk *desk, const Line *line, HomeState *state, Value answer)
{
    if (value_int(answer, "after") != state->applied) {
        state->applied = 0;
        state->chain = NULL;
    }
    EACH_ITEM (row, value_get(answer, "mail")) {
        Deed deed = deed_read(*row), heard;
        bool forgotten = false;
        if (!deed.token)
            return fail(desk->tx->arena, "corrupt", "the exchange's log names a deed that it does not have");
        TRY(mail_heard(desk->tx, deed.token, &heard));
        if (!heard.token)
            TRY(is_forgotten(desk, &deed, &forgotten));
        state->restored |= forgotten;
        if (state->restored && !line->reconciling)
            break;
        if (!heard.token) {
            TRY(mail_apply(desk, &deed, ++state->heard, state->restored));
            state->newest = deed.token;
        }
        state->applied++;
        state->chain = books_chain(desk->tx->arena, state->chain, deed.token);
    }
    return OK;
}

static Status hear_sync(Desk *desk, Line *line, HomeState *state, Value answer)
{
    Value left;
    TRY(read_mail(desk, line, state, answer));
    EACH_ENTRY (quote, state->restored ? V_NULL : value_get(answer, "quotes")) {
        Listing listing = listing_read(quote->value);
        TRY(pending_quote(desk, quote->key, &listing));
    }
    TRY(pending_oldest(desk->tx, 1, &left));
    bool more = value_bool(answer, "more");
    if (line->reconciling && !more && !(state->restored && left.count))
        line->reconciling = state->restored = false;
    line->due_ms = value_int(answer, "due_ms");
    line->open |= !more;
    line->hurry |= left.count || value_get(answer, "mail").count || (line->due_ms && line->due_ms <= desk->now_ms);
    return OK;
}

Status home_hear(Desk *desk, Line *line, Value message, Value answer)
{
    HomeState state;
    if (!line->waiting || value_int(message, "call") != line->calls)
        return OK;
    TRY(home_state(desk->tx, &state));
    Line before = *line;
    line->waiting = false;
    line->epoch = value_int(answer, "epoch");
    line->owes = value_int(answer, "owes");
    line->blocking = value_bool(answer, "blocking");
    line->closed = value_get(answer, "awaited").count;
    line->hurry |= !line->epoch || !before.epoch || line->owes != before.owes || line->closed != before.closed;
    if (desk->shared && line->epoch)
        state.exchange = value_text(answer, "exchange");
    state.restored |= value_int(answer, "heard") > state.heard;
    EACH_ITEM (token, value_get(answer, "conflicts"))
        desk->goods->report(desk, arena_format(desk->tx->arena,
                                               "%s contradicts what the exchange did after it was restored; trace it",
                                               token->text));
    if (value_has(answer, "mail"))
        TRY(hear_sync(desk, line, &state, answer));
    line->open &= line->epoch && !line->owes && !line->closed && !state.restored;
    return save(desk->tx, &state);
}

void home_lose(Line *line)
{
    line->waiting = line->open = false;
}
