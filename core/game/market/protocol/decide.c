#include "game/market/protocol/decide.h"

#include "base/rng.h"

static Status record(Shared *shared, const Outcome *outcome)
{
    return books_record(shared, outcome, &(bool){false});
}

Status decide_on_sale(Shared *shared, const char *id, int64_t now_ms, Listing *listing)
{
    TRY(books_open_listing(shared, id, listing));
    if (!listing->id || now_ms < listing->expires_ms)
        return OK;
    /* Whoever expires it, and however often a restore makes them, it is the same outcome. */
    const char *name = arena_format(shared->arena, "expire/%s", id);
    Outcome expiry = {
        id_of(shared->arena, name, strlen(name)), EXPIRE, DONE, NULL, listing->seller, listing->expires_ms, *listing};
    *listing = (Listing){NULL};
    return record(shared, &expiry);
}

/* Each of these gives the reason for a refusal, or else fills in the outcome. */

static Status judge_listing(Shared *shared, const Intent *intent, Outcome *outcome)
{
    Outcome custody;
    TRY(books_custody(shared, intent->listing.uid, &custody));
    bool theirs =
        !custody.token || (custody.kind != LIST && text_equal(outcome_holder(&custody)->home, intent->by.home));
    if (theirs && intent->listing.hop == (custody.token ? outcome_hop(&custody) : 0) + 1)
        *outcome = outcome_of_listing(&intent->listing);
    else
        outcome->reason = "not_custodian";
    return OK;
}

static Status judge_closing(Shared *shared, const Intent *intent, Outcome *outcome)
{
    Listing listing;
    TRY(decide_on_sale(shared, intent->listing.id, outcome->at_ms, &listing));
    bool own = text_equal(listing.seller.player, intent->by.player);
    if (!listing.id || (intent->kind == BUY && listing.price != intent->price)) {
        outcome->reason = "sold_out";
    } else if (intent->kind == (own ? BUY : CANCEL)) {
        outcome->reason = own ? "own_listing" : "not_owned";
    } else {
        outcome->decision = DONE;
        outcome->reason = intent->reason;
        outcome->listing = listing;
    }
    if (outcome->decision != DONE || intent->kind != BUY)
        return OK;
    outcome->fee = listing_fee(&listing, outcome->at_ms);
    return books_is_wash(shared, &listing, intent->by.player, outcome->at_ms, &outcome->wash);
}

Status decide_intent(Shared *shared, const Intent *intent, int64_t now_ms)
{
    Outcome outcome;
    TRY(books_outcome(shared, intent->token, &outcome));
    if (outcome.token)
        return OK;
    outcome = (Outcome){intent->token, intent->kind, REFUSED, NULL, intent->by, now_ms, {intent->listing.id}};
    if (intent->give_up)
        outcome.decision = TOMBSTONED;
    else
        TRY((intent->kind == LIST ? judge_listing : judge_closing)(shared, intent, &outcome));
    return record(shared, &outcome);
}
