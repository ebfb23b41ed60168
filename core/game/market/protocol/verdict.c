#include "game/market/protocol/verdict.h"

#include "base/rng.h"

static Status record(Shared *shared, const Deed *deed)
{
    return books_record(shared, deed, &(bool){false});
}

Status verdict_on_sale(Shared *shared, const char *id, int64_t now_ms, Listing *listing)
{
    TRY(books_open_listing(shared, id, listing));
    if (!listing->id || now_ms < listing->expires_ms)
        return OK;
    /* Whoever expires it, and however often a restore makes them, it is the same deed. */
    const char *name = arena_format(shared->arena, "expire/%s", id);
    Deed expiry = {
        id_of(shared->arena, name, strlen(name)), EXPIRE, DONE, NULL, listing->seller, listing->expires_ms, *listing};
    *listing = (Listing){NULL};
    return record(shared, &expiry);
}

/* Each of these gives the reason for a refusal, or else fills in the deed. */

static Status judge_listing(Shared *shared, const Intent *intent, Deed *deed)
{
    Deed custody;
    TRY(books_custody(shared, intent->listing.uid, &custody));
    bool theirs = !custody.token || (custody.kind != LIST && text_equal(deed_holder(&custody)->home, intent->by.home));
    if (theirs && intent->listing.hop == (custody.token ? deed_hop(&custody) : 0) + 1)
        *deed = deed_of_listing(&intent->listing);
    else
        deed->reason = "not_custodian";
    return OK;
}

static Status judge_closing(Shared *shared, const Intent *intent, Deed *deed)
{
    Listing listing;
    TRY(verdict_on_sale(shared, intent->listing.id, deed->at_ms, &listing));
    bool own = text_equal(listing.seller.player, intent->by.player);
    if (!listing.id || (intent->kind == BUY && listing.price != intent->price)) {
        deed->reason = "sold_out";
    } else if (intent->kind == (own ? BUY : CANCEL)) {
        deed->reason = own ? "own_listing" : "not_owned";
    } else {
        deed->outcome = DONE;
        deed->reason = intent->reason;
        deed->listing = listing;
    }
    if (deed->outcome != DONE || intent->kind != BUY)
        return OK;
    deed->fee = listing_fee(&listing, deed->at_ms);
    return books_is_wash(shared, &listing, intent->by.player, deed->at_ms, &deed->wash);
}

Status verdict_decide(Shared *shared, const Intent *intent, int64_t now_ms)
{
    Deed deed;
    TRY(books_deed(shared, intent->token, &deed));
    if (deed.token)
        return OK;
    deed = (Deed){intent->token, intent->kind, REFUSED, NULL, intent->by, now_ms, {intent->listing.id}};
    if (intent->give_up)
        deed.outcome = TOMBSTONED;
    else
        TRY((intent->kind == LIST ? judge_listing : judge_closing)(shared, intent, &deed));
    return record(shared, &deed);
}
