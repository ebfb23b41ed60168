/* A listing and what closed it go together, once the closing is old, so a golem's trail only ever loses its front.
 *
 * Its hops go on counting from where they were, in its provenance. If they began again, a backup from before could
 * bring the old ones to a shared exchange that has the new. The first listing that is left says that nothing comes
 * before it, so that no exchange takes that for a sale which was lost. */
#include "game/market/protocol/trim.h"

#include "game/market/protocol/books.h"
#include "game/market/protocol/mail.h"
#include "game/market/protocol/provenance.h"

enum { OUTCOMES_PER_SLICE = 50 };

const Table TRIMMED = {"market_trimmed", 1};

Status trimmed_load(Tx *tx, Trimmed *trimmed)
{
    Value row;
    TRY(tx_get(tx, &TRIMMED, "", &row));
    *trimmed = (Trimmed){.through = value_int(row, "through"),
                         .count = value_int(row, "count"),
                         .paid = total_parse(value_text(row, "paid")),
                         .fees = total_parse(value_text(row, "fees"))};
    return OK;
}

static Status trimmed_save(Home *home, const Trimmed *trimmed)
{
    Tx *tx = home->tx;
    Shared shared = shared_in_store(tx);
    TRY(books_mark_trimmed(&shared, home->id, trimmed->through));
    return tx_put(tx, &TRIMMED, "",
                  V_MAP({"through", v_int(trimmed->through)}, {"count", v_int(trimmed->count)},
                        {"paid", v_text(total_format(tx->arena, trimmed->paid))},
                        {"fees", v_text(total_format(tx->arena, trimmed->fees))}));
}

/* With one home, its journal and its log have the same numbers. */
static Status remove_outcome(const Trimming *trimming, const Outcome *outcome, int64_t number, Trimmed *trimmed)
{
    Home *home = trimming->home;
    Tx *tx = home->tx;
    Shared shared = shared_in_store(tx);
    TRY(books_remove(&shared, outcome, home->id, number));
    TRY(tx_delete(tx, &MAIL_HEARD, outcome->token));
    TRY(tx_delete(tx, &MAIL_JOURNAL, key_number(tx->arena, number)));
    trimmed->count++;
    if (outcome->kind == BUY && outcome->decision == DONE) {
        TRY(tx_delete(tx, &MAIL_SOLD, books_number_key(tx->arena, outcome->listing.seller.player, number)));
        trimmed->paid += outcome->listing.price;
        trimmed->fees += outcome->fee;
    }
    return trimming->forget(home, outcome, number);
}

static Status mark_as_first(Home *home, const char *uid, int64_t hop)
{
    Tx *tx = home->tx;
    Shared shared = shared_in_store(tx);
    /* What closed it has the listing too. */
    for (int64_t at = hop; at <= hop + 1; at++) {
        Outcome step, heard;
        TRY(books_step(&shared, uid, at, &step));
        TRY(mail_heard(tx, step.token, &heard));
        step.listing.follows_trimmed = heard.listing.follows_trimmed = true;
        if (step.token)
            TRY(shared_put(&shared, &BOOKS_OUTCOMES, step.token, outcome_write(tx->arena, &step)));
        if (heard.token)
            TRY(tx_put(tx, &MAIL_HEARD, heard.token, outcome_write(tx->arena, &heard)));
    }
    return OK;
}

static Status remove_trade(const Trimming *trimming, const Outcome *closing, int64_t number, Trimmed *trimmed)
{
    Home *home = trimming->home;
    const char *uid = closing->listing.uid;
    Provenance provenance;
    Outcome listed;
    int64_t listed_number;
    TRY(mail_heard(home->tx, closing->listing.id, &listed));
    if (!listed.token)
        return fail(home->tx->arena, "corrupt", "outcome %s has lost its listing", closing->token);
    TRY(trimming->number_of(home, &listed, &listed_number));
    TRY(remove_outcome(trimming, &listed, listed_number, trimmed));
    TRY(remove_outcome(trimming, closing, number, trimmed));
    TRY(provenance_load(home->tx, uid, &provenance));
    if (provenance.hop > outcome_hop(closing))
        return mark_as_first(home, uid, outcome_hop(closing) + 1);
    provenance.token = NULL;
    TRY(provenance_save(home->tx, uid, &provenance));
    return trim_provenance(home, uid);
}

/* A listing of the golem that is under way was made while it still had a trail. */
static Status is_being_listed(Home *home, const Outcome *outcome, bool *is)
{
    Whereabouts golem = {0};
    Shared shared = shared_in_store(home->tx);
    Outcome custody = {0};
    if (outcome_moves_golem(outcome)) {
        TRY(home->goods->find(home, outcome->listing.uid, &golem));
        TRY(books_custody(&shared, outcome->listing.uid, &custody));
    }
    *is = golem.lock == ESCROWED || (golem.lock == ON_SALE && !text_equal(golem.token, custody.token));
    return OK;
}

Status trim_outcomes(const Trimming *trimming, bool *more)
{
    Home *home = trimming->home;
    Trimmed trimmed;
    TRY(trimmed_load(home->tx, &trimmed));
    int64_t first = trimmed.through + 1;
    for (int64_t number = first; number <= trimming->last && number < first + OUTCOMES_PER_SLICE; number++) {
        Value token;
        Outcome outcome;
        bool must_wait;
        TRY(tx_get(home->tx, &MAIL_JOURNAL, key_number(home->tx->arena, number), &token));
        TRY(mail_heard(home->tx, value_as_text(token), &outcome));
        TRY(is_being_listed(home, &outcome, &must_wait));
        if (!outcome.token || outcome.at_ms >= trimming->before_ms || must_wait)
            break;
        if (!outcome_moves_golem(&outcome))
            TRY(remove_outcome(trimming, &outcome, number, &trimmed));
        else if (outcome.kind != LIST)
            TRY(remove_trade(trimming, &outcome, number, &trimmed));
        trimmed.through = number;
    }
    *more = trimmed.through == first + OUTCOMES_PER_SLICE - 1;
    return trimmed.through < first ? OK : trimmed_save(home, &trimmed);
}

Status trim_provenance(Home *home, const char *uid)
{
    Provenance provenance;
    Whereabouts golem;
    TRY(provenance_load(home->tx, uid, &provenance));
    if (provenance.token)
        return OK;
    TRY(home->goods->find(home, uid, &golem));
    return golem.owner ? OK : tx_delete(home->tx, &PROVENANCES, uid);
}
