#include "game/market/protocol/direct.h"

#include "game/market/protocol/decide.h"
#include "game/market/protocol/mail.h"
#include "game/market/protocol/pending.h"
#include "game/market/protocol/sync.h"

Status direct_trade(Home *home, Intent intent, Outcome *outcome)
{
    Shared shared = shared_in_store(home->tx);
    Decider decider = {.shared = &shared, .expire_until_ms = home->now_ms};
    HomeState state;
    Value head;
    *outcome = (Outcome){NULL};
    shared.now_ms = home->now_ms;
    TRY(home_state(home->tx, &state));
    TRY(shared_get(&shared, &BOOKS_HEADS, home->id, &head));
    if (intent.kind == SETTLE || intent.kind == FORGET || state.restored ||
        !text_equal(value_text(head, "chain"), state.chain))
        return OK;

    TRY(pending_fill_in(home, &intent));
    TRY(decide_outcome(&decider, &intent, outcome));
    if (outcome->decision != DONE)
        return pending_refusal(home->tx->arena, outcome->reason);
    if (intent.kind == BUY)
        TRY(home->goods->admit_buyer(home, &intent, &outcome->listing));
    TRY(books_record_decision(&shared, outcome));
    TRY(sync_read_outcome(home, &state, outcome));
    return home_save(home->tx, &state);
}
