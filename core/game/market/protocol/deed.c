#include "game/market/protocol/deed.h"

#include "store/ledger.h"

const char *const DEED_KIND_IDS[DEED_KINDS + 1] = {"list", "buy", "cancel", "remove", "expire"};
const char *const DEED_OUTCOME_IDS[DEED_OUTCOMES + 1] = {"done", "refused", "tombstoned"};

/* An unknown one reads as the last. */
static unsigned choice_read(const char *const *ids, const char *id)
{
    unsigned choice = 0;
    while (ids[choice + 1] && !text_equal(ids[choice], id))
        choice++;
    return choice;
}

static Party party_read(Value value)
{
    return (Party){value_text(value, "home"), value_text(value, "server"), value_text(value, "player"),
                   value_text(value, "name")};
}

static Value party_write(Arena *arena, Party party)
{
    return value_copy(arena, V_MAP({"home", v_text(party.home)}, {"server", v_text(party.server)},
                                   {"player", v_text(party.player)}, {"name", v_text(party.name)}));
}

Listing listing_read(Value value)
{
    return (Listing){.id = value_text(value, "id"),
                     .uid = value_text(value, "uid"),
                     .species = value_text(value, "species"),
                     .finish = value_text(value, "finish"),
                     .rarity = value_int(value, "rarity"),
                     .price = value_int(value, "price"),
                     .golem = value_get(value, "golem"),
                     .seller = party_read(value_get(value, "seller")),
                     .listed_ms = value_int(value, "listed_ms"),
                     .expires_ms = value_int(value, "expires_ms"),
                     .hop = value_int(value, "hop"),
                     .fees = value_get(value, "fees"),
                     .flip_ms = value_int(value, "flip_ms"),
                     .wash_ms = value_int(value, "wash_ms"),
                     .sales = value_get(value, "sales"),
                     .owners = value_get(value, "owners")};
}

Value listing_write(Arena *arena, const Listing *listing)
{
    if (!listing->uid)
        return value_copy(arena, V_MAP({"id", v_text(listing->id)}));
    return value_copy(arena, V_MAP({"id", v_text(listing->id)}, {"uid", v_text(listing->uid)},
                                   {"species", v_text(listing->species)}, {"finish", v_text(listing->finish)},
                                   {"rarity", v_int(listing->rarity)}, {"price", v_int(listing->price)},
                                   {"golem", listing->golem}, {"seller", party_write(arena, listing->seller)},
                                   {"listed_ms", v_int(listing->listed_ms)}, {"expires_ms", v_int(listing->expires_ms)},
                                   {"hop", v_int(listing->hop)}, {"fees", listing->fees},
                                   {"flip_ms", v_int(listing->flip_ms)}, {"wash_ms", v_int(listing->wash_ms)},
                                   {"sales", listing->sales}, {"owners", listing->owners}));
}

Intent intent_read(Value value)
{
    return (Intent){.token = value_text(value, "token"),
                    .kind = choice_read(DEED_KIND_IDS, value_text(value, "kind")),
                    .by = party_read(value_get(value, "by")),
                    .at_ms = value_int(value, "at_ms"),
                    .listing = listing_read(value_get(value, "listing")),
                    .price = value_int(value, "price"),
                    .reason = value_text(value, "reason"),
                    .ticket = value_text(value, "ticket"),
                    .give_up = value_bool(value, "give_up")};
}

Value intent_write(Arena *arena, const Intent *intent)
{
    return value_copy(arena, V_MAP({"token", v_text(intent->token)}, {"kind", v_text(DEED_KIND_IDS[intent->kind])},
                                   {"by", party_write(arena, intent->by)}, {"at_ms", v_int(intent->at_ms)},
                                   {"listing", listing_write(arena, &intent->listing)}, {"price", v_int(intent->price)},
                                   {"reason", v_text(intent->reason)}, {"ticket", v_text(intent->ticket)},
                                   {"give_up", v_bool(intent->give_up)}));
}

Deed deed_read(Value value)
{
    return (Deed){.token = value_text(value, "token"),
                  .kind = choice_read(DEED_KIND_IDS, value_text(value, "kind")),
                  .outcome = choice_read(DEED_OUTCOME_IDS, value_text(value, "outcome")),
                  .reason = value_text(value, "reason"),
                  .by = party_read(value_get(value, "by")),
                  .at_ms = value_int(value, "at_ms"),
                  .listing = listing_read(value_get(value, "listing")),
                  .fee = value_int(value, "fee"),
                  .wash = value_bool(value, "wash")};
}

Value deed_write(Arena *arena, const Deed *deed)
{
    return value_copy(arena, V_MAP({"token", v_text(deed->token)}, {"kind", v_text(DEED_KIND_IDS[deed->kind])},
                                   {"outcome", v_text(DEED_OUTCOME_IDS[deed->outcome])},
                                   {"reason", v_text(deed->reason)}, {"by", party_write(arena, deed->by)},
                                   {"at_ms", v_int(deed->at_ms)}, {"listing", listing_write(arena, &deed->listing)},
                                   {"fee", v_int(deed->fee)}, {"wash", v_bool(deed->wash)}));
}

int64_t listing_fee(const Listing *listing, int64_t now_ms)
{
    const Total whole = 1000000;
    size_t flips = 0;
    EACH_ITEM (sold_ms, listing->sales)
        flips += now_ms - value_as_int(*sold_ms) < listing->flip_ms && flips + 1 < listing->fees.count;
    return (int64_t)(((Total)listing->price * value_as_int(value_at(listing->fees, flips)) + whole - 1) / whole);
}

Deed deed_of_listing(const Listing *listing)
{
    return (Deed){listing->id, LIST, DONE, NULL, listing->seller, listing->listed_ms, *listing};
}

int64_t deed_hop(const Deed *deed)
{
    return deed->listing.hop + (deed->kind != LIST);
}

const Party *deed_holder(const Deed *deed)
{
    return deed->kind == BUY ? &deed->by : &deed->listing.seller;
}

bool deed_agrees(const Deed *a, const Deed *b)
{
    return a->token && b->token && (a->outcome == DONE) == (b->outcome == DONE) && a->fee == b->fee;
}
