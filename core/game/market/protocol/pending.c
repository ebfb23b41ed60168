#include "game/market/protocol/pending.h"

#include "game/market/protocol/provenance.h"

const Table PENDING_INTENTS = {"market_intent", 1};
const Table PENDING_QUEUE = {"market_queue", 1};
const Table PENDING_PLAYERS = {"market_waiting", 1};

static const char *queue_key(Tx *tx, const Intent *intent)
{
    return KEY(tx, "%s/%s", key_number(tx->arena, intent->at_ms), intent->token);
}

static const char *player_key(Tx *tx, const Intent *intent)
{
    return KEY(tx, "%s/%s", intent->by.player ? intent->by.player : "", intent->token);
}

Status pending_get(Tx *tx, const char *token, Intent *intent)
{
    Value row;
    TRY(tx_get(tx, &PENDING_INTENTS, token, &row));
    *intent = intent_read(row);
    return OK;
}

Status pending_oldest(Tx *tx, int limit, Value *intents)
{
    return pending_oldest_but(tx, &(Map){0}, limit, intents);
}

Status pending_oldest_but(Tx *tx, const Map *tokens, int limit, Value *intents)
{
    Scan scan = {&PENDING_QUEUE};
    for (*intents = V_EMPTY_LIST; (int)intents->count < limit && scan_next(tx, &scan);) {
        Value row;
        if (map_get(tokens, scan.value.text))
            continue;
        TRY(tx_get(tx, &PENDING_INTENTS, scan.value.text, &row));
        value_push(tx->arena, intents, row);
    }
    return scan.status;
}

Status pending_of_player(Tx *tx, const char *player, Value *ids)
{
    Scan scan = {&PENDING_PLAYERS, KEY(tx, "%s/", player)};
    for (*ids = V_EMPTY_LIST; scan_next(tx, &scan);)
        value_push(tx->arena, ids, scan.value);
    return scan.status;
}

static Status save(Tx *tx, const Intent *intent)
{
    return tx_put(tx, &PENDING_INTENTS, intent->token, intent_write(tx->arena, intent));
}

static Status forget(Tx *tx, const Intent *intent)
{
    TRY(tx_delete(tx, &PENDING_QUEUE, queue_key(tx, intent)));
    TRY(tx_delete(tx, &PENDING_PLAYERS, player_key(tx, intent)));
    return tx_delete(tx, &PENDING_INTENTS, intent->token);
}

Status pending_fill_in(Home *home, Intent *intent)
{
    Listing *listing = &intent->listing;
    Provenance provenance;
    intent->at_ms = home->now_ms;
    intent->by.home = home->id;
    intent->by.server = home->name;
    if (intent->kind != LIST)
        return OK;
    TRY(provenance_load(home->tx, listing->uid, &provenance));
    listing->id = intent->token;
    listing->seller = intent->by;
    listing->listed_ms = intent->at_ms;
    listing->hop = provenance.hop + 1;
    listing->follows_trimmed = provenance.hop && !provenance.token;
    listing->sales = provenance.sales;
    listing->owners = provenance.owners;
    return OK;
}

Status pending_begin(Home *home, Intent *intent)
{
    Tx *tx = home->tx;
    TRY(pending_fill_in(home, intent));
    if (intent->kind == LIST) {
        TRY(offer_put(tx, &intent->listing));
        TRY(home->goods->lock(home, intent->listing.uid, ESCROWED, intent->token));
    }
    TRY(tx_put(tx, &PENDING_QUEUE, queue_key(tx, intent), v_text(intent->token)));
    if (intent->listing.id)
        TRY(tx_put(tx, &PENDING_PLAYERS, player_key(tx, intent), v_text(intent->listing.id)));
    return save(tx, intent);
}

Status pending_refusal(Arena *arena, const char *reason)
{
    static const char *const MESSAGES[][2] = {
        {"sold_out", "That golem is no longer for sale."},
        {"own_listing", "You cannot buy your own golem."},
        {"not_owned", "That is not yours."},
        {"not_custodian", "The market has that golem down as being elsewhere. Ask an admin to trace it."},
    };
    for (size_t i = 0; i < COUNT_OF(MESSAGES); i++)
        if (text_equal(MESSAGES[i][0], reason))
            return refusal_with(arena, MESSAGES[i][0], MESSAGES[i][1], V_EMPTY_MAP);
    if (text_equal(reason, "no_conflict"))
        return refusal(arena, "no_conflict", "That golem is not in conflict.");
    if (text_equal(reason, "not_a_claim"))
        return refusal(arena, "not_a_claim", "That token cannot be kept. market.conflicts lists the claims.");
    return refusal_with(arena, "timed_out", "The market did not answer in time, so nothing was done.", V_EMPTY_MAP);
}

static Status hold_price(Home *home, Intent *intent, const Listing *listing)
{
    Tx *tx = home->tx;
    if (!listing->id || text_equal(listing->seller.player, intent->by.player))
        return pending_refusal(tx->arena, listing->id ? "own_listing" : "sold_out");
    TRY(home->goods->admit_buyer(home, intent, listing));
    TRY(home->goods->reserve(home, intent));
    TRY(ledger_move(tx, intent->by.player, ledger_hold_of(tx, intent->by.player), CASH, listing->price));
    intent->price = listing->price;
    return save(tx, intent);
}

Status pending_quote(Home *home, const char *token, const Listing *listing)
{
    Intent intent;
    TRY(pending_get(home->tx, token, &intent));
    if (!intent.token || intent.price)
        return OK;
    Savepoint savepoint = tx_savepoint(home->tx);
    Status status = hold_price(home, &intent, listing);
    if (!status.error)
        return OK;
    /* The exchange was never offered a price, so there is no outcome to wait for. */
    tx_rollback_to(home->tx, savepoint);
    TRY(forget(home->tx, &intent));
    return home->goods->reply(home, &intent, status, NULL);
}

static Status take_back(Home *home, const Listing *listing)
{
    Whereabouts golem;
    TRY(offer_delete(home->tx, listing));
    TRY(home->goods->find(home, listing->uid, &golem));
    return text_equal(golem.token, listing->id) ? home->goods->lock(home, listing->uid, UNLOCKED, NULL) : OK;
}

Status pending_end(Home *home, const Intent *intent, const Outcome *outcome)
{
    Tx *tx = home->tx;
    bool done = outcome->decision == DONE;
    TRY(forget(tx, intent));
    if (intent->price)
        TRY(home->goods->release(home, intent));
    if (intent->price && !done)
        TRY(home->goods->credit(home, ledger_hold_of(tx, intent->by.player), intent->by.player, intent->price));
    if (intent->kind == LIST && !done)
        TRY(take_back(home, &intent->listing));
    return home->goods->reply(home, intent, done ? OK : pending_refusal(tx->arena, outcome->reason), outcome);
}
