#include "game/market/protocol/home_audit.h"

#include "game/market/protocol/books.h"
#include "game/market/protocol/browse.h"
#include "game/market/protocol/conflicts.h"
#include "game/market/protocol/mail.h"
#include "game/market/protocol/pending.h"
#include "game/market/protocol/provenance.h"
#include "game/market/protocol/trim.h"

typedef struct Tally {
    Home *home;
    const Snapshot *exchange;
    Total held, paid, earned, fees;
} Tally;

static Status require(Tx *tx, bool holds, const char *otherwise)
{
    return holds ? OK : fail(tx->arena, "corrupt", "%s", otherwise);
}

static Status check_intent(Audit *audit, const char *token, Value row, void *data)
{
    Outcome outcome;
    ((Tally *)data)->held += intent_read(row).price;
    TRY(mail_heard(audit->tx, token, &outcome));
    return require(audit->tx, !outcome.token, "is pending, though its outcome has been applied");
}

static Status count_hold(Audit *audit, const char *key, Value cash, void *data)
{
    if (text_starts(key, LEDGER_HOLD))
        ((Tally *)data)->held -= value_as_int(cash);
    return OK;
}

static Status check_offer(Audit *audit, const char *key, Value row, void *data)
{
    Home *home = ((Tally *)data)->home;
    Listing listing = listing_read(row);
    Whereabouts golem;
    Intent intent;
    TRY(require(audit->tx, listing.uid && listing.id, "is not a listing"));
    TRY(home->goods->find(home, listing.uid, &golem));
    TRY(pending_get(audit->tx, listing.id, &intent));
    bool kept = text_equal(golem.token, listing.id) && text_equal(golem.owner, listing.seller.player);
    /* A replay may have taken the golem of an intent that it has not come to yet. */
    return require(audit->tx, intent.token || (kept && golem.lock == ON_SALE), "is a listing without its golem");
}

static Status check_lock(Audit *audit, const char *uid, Value row, void *data)
{
    Tx *tx = audit->tx;
    Home *home = ((Tally *)data)->home;
    Whereabouts golem;
    Value offer;
    TRY(home->goods->find(home, uid, &golem));
    if (golem.lock == UNLOCKED)
        return OK;
    TRY(tx_get(tx, &OFFERS, offer_key(tx, golem.owner, golem.token), &offer));
    return require(tx, text_equal(listing_read(offer).uid, uid), "is a golem kept for a listing that is gone");
}

static Status count_outcome(Audit *audit, const char *token, Value row, void *data)
{
    Tally *tally = data;
    Outcome outcome = outcome_read(row);
    if (outcome.kind != BUY || outcome.decision != DONE)
        return OK;
    if (home_is(tally->home, &outcome.by))
        tally->paid += outcome.listing.price;
    if (home_is(tally->home, &outcome.listing.seller)) {
        tally->earned += outcome.listing.price;
        tally->fees += outcome.fee;
    }
    return OK;
}

static void check_flow(Audit *audit, const char *key, Total expected)
{
    Value booked = V_NULL;
    Status status = tx_get(audit->tx, &LEDGER_FLOWS, key, &booked);
    Total total = total_parse(value_as_text(booked));
    if (status.error || total != expected)
        audit_problem(audit, "%s: %s is booked, but the market's outcomes come to %s", key,
                      total_format(audit->report, total), total_format(audit->report, expected));
}

void home_audit(Audit *audit, Home *home)
{
    Trimmed trimmed = {0};
    Status loaded = trimmed_load(audit->tx, &trimmed);
    if (loaded.error)
        audit_problem(audit, "%s: %s", TRIMMED.name, loaded.error->message);
    Tally tally = {.home = home, .paid = trimmed.paid, .earned = trimmed.paid, .fees = trimmed.fees};
    audit_table(audit, &PENDING_INTENTS, check_intent, &tally);
    audit_table(audit, &LEDGER_BALANCES, count_hold, &tally);
    if (tally.held)
        audit_problem(audit, "cash: pending purchases and what is held for them differ by %s",
                      total_format(audit->report, tally.held));
    audit_table(audit, &OFFERS, check_offer, &tally);
    audit_table(audit, &LEDGER_UNIQUES, check_lock, &tally);
    audit_table(audit, &MAIL_HEARD, count_outcome, &tally);
    check_flow(audit, CASH "/out/" FLOW_EXCHANGE, tally.paid);
    check_flow(audit, CASH "/in/" FLOW_EXCHANGE, tally.earned);
    check_flow(audit, CASH "/out/" FLOW_FEE, tally.fees);
}

static Status read_standing(Shared *shared, Value token, Value *result)
{
    Value outcome;
    bool settled;
    TRY(shared_get(shared, &BOOKS_OUTCOMES, token.text, &outcome));
    TRY(conflicts_is_settled(shared, token.text, &settled));
    *result = value_copy(shared->arena, V_MAP({"outcome", outcome}, {"settled", v_bool(settled)}));
    return OK;
}

static Status check_heard(Audit *audit, const char *token, Value row, void *data)
{
    Value standing;
    TRY(snapshot_read(((Tally *)data)->exchange, read_standing, v_text(token), &standing));
    Outcome ours = outcome_read(row), theirs = outcome_read(value_get(standing, "outcome"));
    TRY(require(audit->tx, theirs.token, "is an outcome that the exchange has lost; run market.reconcile"));
    return require(audit->tx, outcome_agrees(&ours, &theirs) || value_bool(standing, "settled"),
                   "has another outcome on the exchange; run market.reconcile, and see market.conflicts");
}

/* The exchange is seen later than the home, so it may have gone on from the home's hop, but only from this home. */
static Status check_custody(Audit *audit, const char *uid, Value row, void *data)
{
    Tally *tally = data;
    Whereabouts golem;
    Provenance provenance;
    Value found;
    TRY(tally->home->goods->find(tally->home, uid, &golem));
    if (!golem.owner)
        return OK;
    TRY(provenance_load(audit->tx, uid, &provenance));
    TRY(snapshot_read(tally->exchange, browse_trail,
                      V_MAP({"id", v_text(uid)}, {"after", v_int(MAX(provenance.hop - 1, 0))}, {"limit", v_int(1)}),
                      &found));
    Outcome outcome = outcome_read(value_at(value_get(found, "trail"), 0));
    if (!outcome.token)
        return OK;
    bool ours = home_is(tally->home, outcome_holder(&outcome)) &&
                (!provenance.token || text_equal(outcome.token, provenance.token));
    return require(audit->tx, ours, "is a golem that the exchange has down as being elsewhere");
}

void home_audit_against(Audit *audit, Home *home, const Snapshot *exchange)
{
    Tally tally = {home, exchange};
    audit_table(audit, &MAIL_HEARD, check_heard, &tally);
    audit_table(audit, &LEDGER_UNIQUES, check_custody, &tally);
}
