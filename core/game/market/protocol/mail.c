#include "game/market/protocol/mail.h"

#include "game/market/protocol/marks.h"
#include "game/market/protocol/pending.h"

#include <inttypes.h>

const Table MAIL_HEARD = {"market_heard", 1};
const Table MAIL_JOURNAL = {"market_journal", 1};
const Table MAIL_SOLD = {"market_sold", 1};

/* The ledger owner that a payout passes through. */
static const char TILL[] = "till:market";

#define REPORT(desk, ...) (desk)->goods->report(desk, arena_format((desk)->tx->arena, __VA_ARGS__))

Status mail_heard(Tx *tx, const char *token, Deed *deed)
{
    Value row = V_NULL;
    if (token)
        TRY(tx_get(tx, &MAIL_HEARD, token, &row));
    *deed = deed_read(row);
    return OK;
}

/* Without a hold, the purchase was made after the backup, and perhaps with cash that was earned after it too. */
static Status charge_buyer(Desk *desk, const Deed *deed, bool held)
{
    Tx *tx = desk->tx;
    const char *buyer = deed->by.player;
    int64_t price = deed->listing.price, cash;
    if (held)
        return ledger_burn(tx, ledger_hold_of(tx, buyer), CASH, price, FLOW_EXCHANGE);
    TRY(ledger_balance(tx, buyer, CASH, &cash));
    if (cash < price) {
        REPORT(desk, "%s paid %" PRId64 " for golem %s, of which %" PRId64 " is not in the backup and was made up",
               deed->by.name, price, deed->listing.uid, price - cash);
        TRY(ledger_mint(tx, buyer, CASH, price - cash, FLOW_RESTORE));
    }
    return ledger_burn(tx, buyer, CASH, price, FLOW_EXCHANGE);
}

static Status pay_seller(Desk *desk, const Deed *deed, int64_t number)
{
    Tx *tx = desk->tx;
    const char *seller = deed->listing.seller.player;
    TRY(ledger_mint(tx, TILL, CASH, deed->listing.price, FLOW_EXCHANGE));
    TRY(ledger_burn(tx, TILL, CASH, deed->fee, FLOW_FEE));
    TRY(desk->goods->credit(desk, TILL, seller, deed->listing.price - deed->fee));
    return tx_put(tx, &MAIL_SOLD, KEY(tx, "%s/%s", seller, key_number(tx->arena, number)), v_text(deed->token));
}

static void report_surprise(Desk *desk, const Deed *deed, const Whereabouts *golem)
{
    const Party *seller = &deed->listing.seller;
    if (golem->owner && !text_equal(golem->owner, seller->player))
        REPORT(desk, "golem %s was taken from %s, since %s came by it and listed it", deed->listing.uid, golem->owner,
               seller->name);
    else if (!golem->owner && desk_serves(desk, seller))
        REPORT(desk, "golem %s, which %s listed, was not here and was made again", deed->listing.uid, seller->name);
}

static Status put_golem(Desk *desk, const Deed *deed)
{
    const Goods *goods = desk->goods;
    const Listing *listing = &deed->listing;
    const Party *holder = deed_holder(deed);
    bool bought = deed->kind == BUY;
    Whereabouts golem;
    TRY(goods->find(desk, listing->uid, &golem));
    report_surprise(desk, deed, &golem);
    bool stays = !bought && text_equal(golem.owner, holder->player);
    if (golem.owner && !stays)
        TRY(goods->remove(desk, listing->uid, bought ? FLOW_EXCHANGE : FLOW_RESTORE));
    if (!desk_serves(desk, holder))
        return OK;
    if (!stays)
        TRY(goods->give(desk, holder->player, listing->golem, bought));
    if (deed->kind != LIST)
        return bought ? OK : goods->lock(desk, listing->uid, UNLOCKED, NULL);
    TRY(offer_put(desk->tx, listing));
    return goods->lock(desk, listing->uid, ON_SALE, listing->id);
}

static Status move_golem(Desk *desk, const Deed *deed)
{
    Tx *tx = desk->tx;
    Mark mark;
    Deed previous;
    TRY(mark_load(tx, deed->listing.uid, &mark));
    TRY(offer_delete(tx, &deed->listing));
    if (deed_hop(deed) <= mark.hop)
        return OK;
    TRY(mail_heard(tx, mark.token, &previous));
    if (previous.token)
        TRY(offer_delete(tx, &previous.listing));
    TRY(mark_advance(tx, mark, deed));
    return put_golem(desk, deed);
}

Status mail_apply(Desk *desk, const Deed *deed, int64_t number, bool replaying)
{
    Tx *tx = desk->tx;
    Intent intent;
    TRY(tx_put(tx, &MAIL_HEARD, deed->token, deed_write(tx->arena, deed)));
    TRY(tx_put(tx, &MAIL_JOURNAL, key_number(tx->arena, number), v_text(deed->token)));
    TRY(pending_get(tx, deed->token, &intent));
    if (intent.token)
        TRY(pending_end(desk, &intent, deed));
    if (deed->outcome != DONE)
        return OK;
    if (replaying)
        TRY(desk->goods->recall(desk, deed));
    if (deed->kind == BUY && desk_serves(desk, &deed->by))
        TRY(charge_buyer(desk, deed, intent.price));
    if (deed->kind == BUY && desk_serves(desk, &deed->listing.seller))
        TRY(pay_seller(desk, deed, number));
    TRY(move_golem(desk, deed));
    return desk->goods->announce(desk, deed);
}
