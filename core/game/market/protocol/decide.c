#include "game/market/protocol/decide.h"

#include "base/rng.h"
#include "game/market/protocol/conflicts.h"
#include "game/market/protocol/settlement.h"

Status decide_on_sale(const Decider *decider, const char *id, Listing *listing)
{
    Shared *shared = decider->shared;
    TRY(books_open_listing(shared, id, listing));
    if (!listing->id || decider->expire_until_ms < listing->expires_ms)
        return OK;
    /* Whoever expires it, and however often a restore makes them, it is the same outcome. */
    const char *name = arena_format(shared->arena, "expire/%s", id);
    Outcome expiry = {.token = id_of(shared->arena, name, strlen(name)),
                      .kind = EXPIRE,
                      .decision = DONE,
                      .by = listing->seller,
                      .at_ms = listing->expires_ms,
                      .listing = *listing};
    *listing = (Listing){NULL};
    return books_record_decision(shared, &expiry);
}

/* Each of these gives the reason for a refusal, or else fills in the outcome. */

static Status judge_listing(Shared *shared, const Intent *intent, Outcome *outcome)
{
    Listing listing = intent->listing;
    Outcome custody;
    bool disputed;
    TRY(books_custody(shared, listing.uid, &custody));
    TRY(conflicts_exist(shared, listing.uid, &disputed));
    bool theirs =
        !custody.token || (custody.kind != LIST && text_equal(outcome_holder(&custody)->home, intent->by.home));
    /* Of the seller's two times, only the span between them counts. */
    listing.expires_ms += shared->now_ms - listing.listed_ms;
    listing.listed_ms = shared->now_ms;
    if (theirs && !disputed &&
        (custody.token ? listing.hop == outcome_hop(&custody) + 1 : listing_starts_trail(&listing)))
        *outcome = outcome_of_listing(&listing);
    else
        outcome->reason = "not_custodian";
    return OK;
}

static Status judge_closing(const Decider *decider, const Intent *intent, Outcome *outcome)
{
    Listing listing;
    bool disputed;
    TRY(decide_on_sale(decider, intent->listing.id, &listing));
    TRY(conflicts_exist(decider->shared, listing.uid, &disputed));
    bool own = text_equal(listing.seller.player, intent->by.player);
    if (!listing.id || (intent->kind == BUY && (disputed || (intent->price && listing.price != intent->price)))) {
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
    return books_is_wash(decider->shared, &listing, intent->by.player, outcome->at_ms, &outcome->wash);
}

Status decide_outcome(const Decider *decider, const Intent *intent, Outcome *outcome)
{
    Shared *shared = decider->shared;
    *outcome = (Outcome){.token = intent->token,
                         .kind = intent->kind,
                         .decision = REFUSED,
                         .by = intent->by,
                         .at_ms = shared->now_ms,
                         .listing = {.id = intent->listing.id}};
    if (intent->kind == FORGET) {
        outcome->decision = DONE;
        outcome->tokens = intent->tokens;
    } else if (intent->give_up) {
        outcome->decision = TOMBSTONED;
    } else if (intent->kind == SETTLE) {
        TRY(settlement_judge(shared, intent, outcome));
    } else {
        TRY(intent->kind == LIST ? judge_listing(shared, intent, outcome) : judge_closing(decider, intent, outcome));
    }
    if (outcome->decision == DONE && (intent->kind == FORGET || intent->kind == SETTLE))
        outcome->homes = decider->homes;
    return OK;
}

Status decide_intent(const Decider *decider, const Intent *intent)
{
    Outcome outcome;
    TRY(books_outcome(decider->shared, intent->token, &outcome));
    if (outcome.token)
        return OK;
    TRY(decide_outcome(decider, intent, &outcome));
    return books_record_decision(decider->shared, &outcome);
}

Status decide_read_ahead(Shared *shared, const Intent *intent)
{
    Outcome listed = {.listing = intent->listing};
    if (intent_asks_price(intent))
        return books_open_listing(shared, intent->listing.id, &listed.listing);
    TRY(books_outcome(shared, intent->token, &(Outcome){NULL}));
    if (intent->kind != LIST)
        TRY(books_outcome(shared, intent->listing.id, &listed));
    return books_read_ahead(shared, intent->by.player, &listed.listing);
}
