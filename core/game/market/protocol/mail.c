#include "game/market/protocol/mail.h"

#include "game/market/protocol/pending.h"
#include "game/market/protocol/provenance.h"

#include <inttypes.h>

const Table MAIL_HEARD = {"market_heard", 1};
const Table MAIL_JOURNAL = {"market_journal", 1};
const Table MAIL_SOLD = {"market_sold", 1};

/* The ledger owner that a payout passes through. */
static const char PAYOUTS[] = "till:market";

#define REPORT(home, ...) (home)->goods->report(home, arena_format((home)->tx->arena, __VA_ARGS__))

Status mail_heard(Tx *tx, const char *token, Outcome *outcome)
{
    Value row = V_NULL;
    if (token)
        TRY(tx_get(tx, &MAIL_HEARD, token, &row));
    *outcome = outcome_read(row);
    return OK;
}

/* Without a hold, the purchase was made after the backup, and perhaps with cash that was earned after it too. */
static Status charge_buyer(Home *home, const Outcome *outcome, bool held)
{
    Tx *tx = home->tx;
    const char *buyer = outcome->by.player;
    int64_t price = outcome->listing.price, cash;
    if (held)
        return ledger_burn(tx, ledger_hold_of(tx, buyer), CASH, price, FLOW_EXCHANGE);
    TRY(ledger_balance(tx, buyer, CASH, &cash));
    if (cash < price) {
        REPORT(home, "%s paid %" PRId64 " for golem %s, of which %" PRId64 " is not in the backup and was made up",
               outcome->by.name, price, outcome->listing.uid, price - cash);
        TRY(ledger_mint(tx, buyer, CASH, price - cash, FLOW_RESTORE));
    }
    return ledger_burn(tx, buyer, CASH, price, FLOW_EXCHANGE);
}

static Status pay_seller(Home *home, const Outcome *outcome, int64_t number)
{
    Tx *tx = home->tx;
    const char *seller = outcome->listing.seller.player;
    TRY(ledger_mint(tx, PAYOUTS, CASH, outcome->listing.price, FLOW_EXCHANGE));
    TRY(ledger_burn(tx, PAYOUTS, CASH, outcome->fee, FLOW_FEE));
    TRY(home->goods->credit(home, PAYOUTS, seller, outcome->listing.price - outcome->fee));
    return tx_put(tx, &MAIL_SOLD, KEY(tx, "%s/%s", seller, key_number(tx->arena, number)), v_text(outcome->token));
}

static void report_surprise(Home *home, const Outcome *outcome, const Whereabouts *golem)
{
    const Party *seller = &outcome->listing.seller;
    if (golem->owner && !text_equal(golem->owner, seller->player))
        REPORT(home, "golem %s was taken from %s, since %s came by it and listed it", outcome->listing.uid,
               golem->owner, seller->name);
    else if (!golem->owner && home_is(home, seller))
        REPORT(home, "golem %s, which %s listed, was not here and was made again", outcome->listing.uid, seller->name);
}

static Status put_golem(Home *home, const Outcome *outcome)
{
    const Goods *goods = home->goods;
    const Listing *listing = &outcome->listing;
    const Party *holder = outcome_holder(outcome);
    bool bought = outcome->kind == BUY;
    Whereabouts golem;
    TRY(goods->find(home, listing->uid, &golem));
    report_surprise(home, outcome, &golem);
    bool stays = !bought && text_equal(golem.owner, holder->player);
    if (golem.owner && !stays)
        TRY(goods->remove(home, listing->uid, bought ? FLOW_EXCHANGE : FLOW_RESTORE));
    if (!home_is(home, holder))
        return OK;
    if (!stays)
        TRY(goods->give(home, holder->player, listing->golem, bought));
    if (outcome->kind != LIST)
        return bought ? OK : goods->lock(home, listing->uid, UNLOCKED, NULL);
    TRY(offer_put(home->tx, listing));
    return goods->lock(home, listing->uid, ON_SALE, listing->id);
}

static Status move_golem(Home *home, const Outcome *outcome)
{
    Tx *tx = home->tx;
    Provenance provenance;
    Outcome previous;
    TRY(provenance_load(tx, outcome->listing.uid, &provenance));
    TRY(offer_delete(tx, &outcome->listing));
    if (outcome_hop(outcome) <= provenance.hop)
        return OK;
    TRY(mail_heard(tx, provenance.token, &previous));
    if (previous.token)
        TRY(offer_delete(tx, &previous.listing));
    TRY(provenance_advance(tx, provenance, outcome));
    return put_golem(home, outcome);
}

Status mail_apply(Home *home, const Outcome *outcome, int64_t number, bool replaying)
{
    Tx *tx = home->tx;
    Intent intent;
    TRY(tx_put(tx, &MAIL_HEARD, outcome->token, outcome_write(tx->arena, outcome)));
    TRY(tx_put(tx, &MAIL_JOURNAL, key_number(tx->arena, number), v_text(outcome->token)));
    TRY(pending_get(tx, outcome->token, &intent));
    if (intent.token)
        TRY(pending_end(home, &intent, outcome));
    if (outcome->decision != DONE)
        return OK;
    if (replaying)
        TRY(home->goods->recall(home, outcome));
    if (outcome->kind == BUY && home_is(home, &outcome->by))
        TRY(charge_buyer(home, outcome, intent.price));
    if (outcome->kind == BUY && home_is(home, &outcome->listing.seller))
        TRY(pay_seller(home, outcome, number));
    TRY(move_golem(home, outcome));
    return home->goods->announce(home, outcome);
}
