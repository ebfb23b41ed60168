#include "game/market/protocol/mail.h"

#include "game/market/protocol/pending.h"
#include "game/market/protocol/provenance.h"

#include <inttypes.h>

const Table MAIL_HEARD = {"market_heard", 1};
const Table MAIL_JOURNAL = {"market_journal", 1};
const Table MAIL_SOLD = {"market_sold", 1};
const Table MAIL_VOIDED = {"market_voided", 1};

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

/* A replayed purchase without a hold was made after the backup, and perhaps with cash that was earned after it too. */
static Status make_up_price(Home *home, const Outcome *outcome, const Intent *intent)
{
    int64_t price = outcome->listing.price, cash;
    if (outcome->kind != BUY || !home_is(home, &outcome->by) || intent->price)
        return OK;
    TRY(ledger_balance(home->tx, outcome->by.player, CASH, &cash));
    if (cash >= price)
        return OK;
    REPORT(home, "%s paid %" PRId64 " for golem %s, of which %" PRId64 " is not in the backup and was made up",
           outcome->by.name, price, outcome->listing.uid, price - cash);
    return ledger_mint(home->tx, outcome->by.player, CASH, price - cash, FLOW_RESTORE);
}

static Status charge_buyer(Home *home, const Outcome *outcome, bool held)
{
    const char *buyer = outcome->by.player;
    return ledger_burn(home->tx, held ? ledger_hold_of(home->tx, buyer) : buyer, CASH, outcome->listing.price,
                       FLOW_EXCHANGE);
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
    if (outcome->kind == SETTLE)
        REPORT(home, "golem %s was settled in favour of %s on %s%s", outcome->listing.uid, seller->name, seller->server,
               golem->owner && !text_equal(golem->owner, seller->player) ? ", and the copy here was taken away" : "");
    else if (golem->owner && !home_is(home, seller))
        REPORT(home,
               "golem %s was taken from %s, since it had left this server in a sale of which every record is lost",
               outcome->listing.uid, golem->owner);
    else if (golem->owner && !text_equal(golem->owner, seller->player))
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

/* The golem is where the settlement wants it, or its rightful holder has used it up since. */
static Status leave_with_holder(Home *home, const Outcome *settlement)
{
    Whereabouts golem;
    TRY(home->goods->find(home, settlement->listing.uid, &golem));
    return golem.lock == ON_SALE ? home->goods->lock(home, settlement->listing.uid, UNLOCKED, NULL) : OK;
}

static Status move_golem(Home *home, const Outcome *outcome, const Intent *intent)
{
    Tx *tx = home->tx;
    Provenance provenance;
    Outcome previous = {NULL};
    TRY(provenance_load(tx, outcome->listing.uid, &provenance));
    if (home_is(home, &outcome->listing.seller))
        TRY(offer_delete(tx, &outcome->listing));
    if (outcome_hop(outcome) <= provenance.hop)
        return OK;
    if (outcome->kind == SETTLE || !text_equal(provenance.token, outcome->listing.id))
        TRY(mail_heard(tx, provenance.token, &previous));
    if (previous.token)
        TRY(offer_delete(tx, &previous.listing));
    if (outcome->kind == BUY)
        provenance.bought_ms = intent->token ? intent->at_ms : MIN(outcome->at_ms, home->now_ms);
    TRY(provenance_advance(tx, provenance, outcome));
    bool was_kept = outcome->kind == SETTLE && text_equal(outcome->kept, previous.token);
    return was_kept ? leave_with_holder(home, outcome) : put_golem(home, outcome);
}

static Status refund_buyer(Home *home, const Outcome *sale)
{
    const Listing *listing = &sale->listing;
    Provenance provenance;
    Whereabouts golem;
    TRY(provenance_load(home->tx, listing->uid, &provenance));
    TRY(home->goods->find(home, listing->uid, &golem));
    if (!golem.owner && text_equal(provenance.token, sale->token)) {
        REPORT(home, "%s gets no refund for golem %s, which has been dissolved", sale->by.name, listing->uid);
        return OK;
    }
    REPORT(home, "%s got back the %" PRId64 " that they paid for golem %s", sale->by.name, listing->price,
           listing->uid);
    TRY(ledger_mint(home->tx, PAYOUTS, CASH, listing->price, FLOW_RESTORE));
    TRY(home->goods->credit(home, PAYOUTS, sale->by.player, listing->price));
    return home->goods->tell_of_reversal(home, sale->by.player);
}

static Status take_payout_back(Home *home, const Outcome *sale)
{
    const Party *seller = &sale->listing.seller;
    int64_t payout = sale->listing.price - sale->fee, missing = payout;
    TRY(ledger_burn_up_to(home->tx, seller->player, CASH, &missing, FLOW_RESTORE));
    REPORT(home, "%s gave back %" PRId64 " of the %" PRId64 " that they got for golem %s", seller->name,
           payout - missing, payout, sale->listing.uid);
    return home->goods->tell_of_reversal(home, seller->player);
}

/* A sale is reversed once, as soon as both it and a settlement that makes it void have been heard. */
static Status reverse_if_void(Home *home, const char *token, bool is_void)
{
    Value reversed;
    Outcome sale;
    TRY(tx_get(home->tx, &MAIL_VOIDED, token, &reversed));
    if (reversed.type == VALUE_NULL ? !is_void : reversed.boolean)
        return OK;
    TRY(mail_heard(home->tx, token, &sale));
    bool happened = outcome_moves_golem(&sale);
    if (happened && home_is(home, &sale.by))
        TRY(refund_buyer(home, &sale));
    if (happened && home_is(home, &sale.listing.seller))
        TRY(take_payout_back(home, &sale));
    return tx_put(home->tx, &MAIL_VOIDED, token, v_bool(happened));
}

Status mail_erase_name(Tx *tx, const char *player, Value tokens)
{
    EACH_ITEM (token, tokens) {
        Outcome outcome;
        TRY(mail_heard(tx, token->text, &outcome));
        if (outcome_erase_name(&outcome, player))
            TRY(tx_put(tx, &MAIL_HEARD, outcome.token, outcome_write(tx->arena, &outcome)));
    }
    return OK;
}

static Status apply_move(Home *home, const Outcome *outcome, const Intent *intent, int64_t number)
{
    if (outcome->kind == BUY && home_is(home, &outcome->by))
        TRY(charge_buyer(home, outcome, intent->price));
    if (outcome->kind == BUY && home_is(home, &outcome->listing.seller))
        TRY(pay_seller(home, outcome, number));
    EACH_ITEM (token, outcome->voided)
        TRY(reverse_if_void(home, token->text, true));
    TRY(move_golem(home, outcome, intent));
    return outcome->kind == BUY ? reverse_if_void(home, outcome->token, false) : OK;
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
    if (replaying && outcome_moves_golem(outcome)) {
        TRY(home->goods->recall(home, outcome));
        TRY(make_up_price(home, outcome, &intent));
    }
    if (outcome_moves_golem(outcome))
        TRY(apply_move(home, outcome, &intent, number));
    else if (outcome->decision == DONE)
        TRY(mail_erase_name(tx, outcome->by.player, outcome->tokens));
    return home->goods->applied(home, outcome, number);
}
