#include "game/market/personal_data.h"

#include "game/market/driver.h"
#include "game/market/goods.h"
#include "game/market/protocol/books.h"
#include "game/market/protocol/mail.h"
#include "game/market/protocol/pending.h"
#include "game/market/protocol/provenance.h"
#include "game/market/report.h"
#include "kernel/time/time.h"
#include "kernel/time/timers.h"
#include "session/accounts.h"
#include "session/deletion.h"
#include "session/export.h"

enum { INDEX_SLICE = 256, ERASE_SLICE = 32, REPLAY_WAIT_MS = 100 };

const Table PLAYER_OUTCOMES = {"market_player_outcome", 1};
const Table PLAYER_INDEXED = {"market_player_indexed", 1};

static Status begin_erasing(Call *call, const char *player)
{
    return timer_set(call, PERSONAL_DATA_ERASE_TIMER, player, call->now_ms, V_NULL);
}

/* A name may also come after the account has gone: in a replay, or from a part of the journal that waited its turn. */
static Status index_party(Call *call, const Party *party, Outcome outcome, const char *number)
{
    Account account;
    TRY(tx_put(call->tx, &PLAYER_OUTCOMES, KEY(call->tx, "%s/%s", party->player, number), v_text(outcome.token)));
    Status loaded = account_load(call, party->player, &account);
    if (loaded.error)
        return status_is(loaded, "unknown_player") ? OK : loaded;
    return account.deleted && outcome_erase_name(&outcome, account.id) ? begin_erasing(call, account.id) : OK;
}

static Status index_outcome(Home *home, const Outcome *outcome, const char *number)
{
    if (outcome->by.player && home_is(home, &outcome->by))
        TRY(index_party(home->data, &outcome->by, *outcome, number));
    if (outcome->listing.seller.player && home_is(home, &outcome->listing.seller))
        TRY(index_party(home->data, &outcome->listing.seller, *outcome, number));
    return OK;
}

Status personal_data_note(Home *home, const Outcome *outcome, int64_t number)
{
    Value indexed;
    TRY(tx_get(home->tx, &PLAYER_INDEXED, "", &indexed));
    if (value_as_int(indexed) != number - 1)
        return personal_data_index(home->data);
    TRY(index_outcome(home, outcome, key_number(home->tx->arena, number)));
    return tx_put(home->tx, &PLAYER_INDEXED, "", v_int(number));
}

Status personal_data_index(Call *call)
{
    Value indexed;
    Home home;
    int count = 0;
    TRY(goods_home(call, &home));
    TRY(tx_get(call->tx, &PLAYER_INDEXED, "", &indexed));
    Scan scan = {.table = &MAIL_JOURNAL, .key = key_number(call->arena, value_as_int(indexed))};
    for (; count < INDEX_SLICE && scan_next(call->tx, &scan); count++) {
        Outcome outcome;
        TRY(mail_heard(call->tx, scan.value.text, &outcome));
        TRY(index_outcome(&home, &outcome, scan.key));
    }
    TRY(scan.status);
    if (count)
        TRY(tx_put(call->tx, &PLAYER_INDEXED, "", v_int(value_as_int(indexed) + count)));
    return count == INDEX_SLICE ? timer_set(call, PERSONAL_DATA_INDEX_TIMER, "", call->now_ms, V_NULL) : OK;
}

static Status erase_everywhere(Call *call, const char *player, Value tokens)
{
    Intent intent = {.token = call_new_id(call), .kind = FORGET, .by = {.player = player}, .tokens = tokens};
    Shared embedded = shared_in_store(call->tx);
    Home home;
    TRY(mail_erase_name(call->tx, player, tokens));
    /* A server that has moved to a shared exchange still has the rows of its own. */
    TRY(books_erase_name(&embedded, player, tokens));
    if (!exchange_is_shared(call->host) && !market_of(call->host)->stranded)
        return OK;
    TRY(goods_home(call, &home));
    TRY(pending_begin(&home, &intent));
    return driver_prompt(call);
}

/* The first slice is sent even if it is empty, so that the exchange knows of the deletion if this store forgets it. */
Status personal_data_erase(Call *call)
{
    const char *player = call->timer->key, *after = value_as_text(call->args);
    Value tokens = V_EMPTY_LIST;
    int count = 0;
    Scan scan = {.table = &PLAYER_OUTCOMES, .prefix = KEY(call->tx, "%s/", player), .key = after};
    for (; count < ERASE_SLICE && scan_next(call->tx, &scan); count++) {
        Outcome outcome;
        TRY(mail_heard(call->tx, scan.value.text, &outcome));
        if (outcome_erase_name(&outcome, player))
            value_push(call->arena, &tokens, v_text(outcome.token));
    }
    TRY(scan.status);
    if (tokens.count || !after)
        TRY(erase_everywhere(call, player, tokens));
    return count == ERASE_SLICE ? timer_set(call, PERSONAL_DATA_ERASE_TIMER, player, call->now_ms, v_text(scan.key))
                                : OK;
}

Status personal_data_keep_deleted(Call *call, const char *player)
{
    Account account;
    Status loaded = account_load(call, player, &account);
    if (loaded.error)
        return status_is(loaded, "unknown_player") ? OK : loaded;
    return account.deleted ? OK : timer_set(call, PERSONAL_DATA_REDELETE_TIMER, player, call->now_ms, V_NULL);
}

static Status delete_account(Call *call)
{
    return account_delete(call, call->timer->key, LOGOUT_DELETED);
}

/* It waits for the replay to end, since listings from the backup may be open until then. */
Status personal_data_redelete(Call *call)
{
    const char *player = call->timer->key;
    if (market_of(call->host)->restored)
        return timer_set(call, PERSONAL_DATA_REDELETE_TIMER, player, call->now_ms + REPLAY_WAIT_MS, V_NULL);
    Status status = call_attempt(call, delete_account);
    if (status.error && !status.error->refusal)
        return status;
    if (!status_is(status, "account_deleted"))
        report_note(call, arena_format(call->arena, "account %s was deleted after the backup, and %s%s", player,
                                       status.error ? "needs player.delete: " : "has been deleted again",
                                       status.error ? status.error->message : ""));
    return OK;
}

Status personal_data_forget(Call *call)
{
    Value offers, pending;
    TRY(offers_of(call->tx, call->player, &offers));
    TRY(pending_of_player(call->tx, call->player, &pending));
    if (arg_text(call, "name") && (offers.count || pending.count))
        return refuse(call, "still_trading", "Take your listings off the market first.");
    return begin_erasing(call, call->player);
}

static Value exported(Call *call, const Outcome *outcome, Value reversed)
{
    const Listing *listing = &outcome->listing;
    bool is_sale = outcome->kind == BUY, sold = is_sale && text_equal(listing->seller.player, call->player);
    return value_copy(call->arena, V_MAP({"kind", v_text(sold ? "sell" : TRADE_KIND_IDS[outcome->kind])},
                                         {"at", time_to_script(outcome->at_ms)}, {"golem", v_text(listing->uid)},
                                         {"species", v_text(listing->species)}, {"price", v_int(listing->price)},
                                         {"fee", sold ? v_int(outcome->fee) : V_NULL}, {"reversed", reversed}));
}

Status personal_data_export(Call *call)
{
    Value trades = V_EMPTY_LIST;
    Scan scan = {.table = &PLAYER_OUTCOMES, .prefix = KEY(call->tx, "%s/", call->player), .reverse = true};
    for (int count = 0; count < EXPORT_MAX_ROWS && scan_next(call->tx, &scan); count++) {
        Outcome outcome;
        TRY(mail_heard(call->tx, scan.value.text, &outcome));
        Value reversed;
        TRY(tx_get(call->tx, &MAIL_VOIDED, scan.value.text, &reversed));
        if (outcome_moves_golem(&outcome))
            value_push(call->arena, &trades, exported(call, &outcome, reversed));
    }
    TRY(scan.status);
    return call_add(call, "market", trades);
}
