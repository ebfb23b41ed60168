#include "game/market/housekeeping.h"

#include "game/market/goods.h"
#include "game/market/personal_data.h"
#include "game/market/protocol/books.h"
#include "game/market/protocol/provenance.h"
#include "game/market/protocol/trim.h"
#include "game/market/settings.h"
#include "game/market/state.h"
#include "kernel/time/timers.h"
#include "session/sweep.h"

/* The key of the timer that goes on with what the repeating one began. */
#define GOING_ON "more"

static Status forget(Home *home, const Outcome *outcome, int64_t number)
{
    EACH_ITEM (player, V_LIST(v_text(outcome->by.player), v_text(outcome->listing.seller.player)))
        if (player->type == VALUE_TEXT)
            TRY(tx_delete(home->tx, &PLAYER_OUTCOMES, books_number_key(home->tx->arena, player->text, number)));
    return OK;
}

/* All that is left of the seller's before it is their other listings that were open at the time. */
static Status number_of(Home *home, const Outcome *listed, int64_t *number)
{
    Scan scan = {.table = &PLAYER_OUTCOMES, .prefix = KEY(home->tx, "%s/", listed->by.player)};
    while (scan_next(home->tx, &scan)) {
        *number = strtoll(scan.key + strlen(scan.prefix), NULL, 10);
        if (text_equal(value_as_text(scan.value), listed->token))
            return OK;
    }
    TRY(scan.status);
    return fail(home->tx->arena, "corrupt", "listing %s is not among its seller's outcomes", listed->token);
}

Status housekeeping_trim(Call *call)
{
    Value config = market_config(call), indexed;
    HomeState state;
    Home home;
    bool more;
    TRY(goods_home(call, &home));
    TRY(home_state(call->tx, &state));
    if (home.shared || state.exchange)
        return OK;
    TRY(tx_get(call->tx, &PLAYER_INDEXED, "", &indexed));
    int64_t keep_ms = MAX(value_int(config, "keep_trades"), value_int(config, "guide_window"));
    /* The newest stays, since each message to the exchange names it. */
    Trimming trimming = {.home = &home,
                         .before_ms = call->now_ms - keep_ms,
                         .last = MIN(value_as_int(indexed), state.heard - 1),
                         .forget = forget,
                         .number_of = number_of};
    TRY(trim_outcomes(&trimming, &more));
    return more ? timer_set(call, TRIM_TIMER, GOING_ON, call->now_ms, V_NULL) : OK;
}

static Status visit_provenance(Call *call, const char *uid, Value row)
{
    Home home;
    TRY(goods_home(call, &home));
    return trim_provenance(&home, uid);
}

static const Sweep PROVENANCE_SWEEP = {
    .timer = TRIM_PROVENANCES_TIMER, .table = &PROVENANCES, .visit = visit_provenance};

Status housekeeping_trim_provenances(Call *call)
{
    return *call->timer->key ? sweep_resume(call, &PROVENANCE_SWEEP)
                             : sweep_start(call, &PROVENANCE_SWEEP, GOING_ON, V_EMPTY_MAP);
}
