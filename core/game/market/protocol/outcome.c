#include "game/market/protocol/outcome.h"

#include "session/accounts.h"
#include "store/ledger.h"

const char *const TRADE_KIND_IDS[TRADE_KINDS + 1] = {"list", "buy", "cancel", "remove", "settle", "forget", "expire"};
const char *const DECISION_IDS[DECISIONS + 1] = {"done", "refused", "tombstoned"};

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
    return (Party){.home = value_text(value, "home"),
                   .server = value_text(value, "server"),
                   .player = value_text(value, "player"),
                   .name = value_text(value, "name")};
}

static Value party_write(Arena *arena, Party party)
{
    return value_keep(arena, V_MAP({"home", v_text(party.home)}, {"server", v_text(party.server)},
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
                     .follows_trimmed = value_bool(value, "follows_trimmed"),
                     .fees = value_get(value, "fees"),
                     .flip_ms = value_int(value, "flip_ms"),
                     .wash_ms = value_int(value, "wash_ms"),
                     .sales = value_get(value, "sales"),
                     .owners = value_get(value, "owners")};
}

Value listing_write(Arena *arena, const Listing *listing)
{
    if (!listing->uid)
        return value_keep(arena, V_MAP({"id", v_text(listing->id)}));
    Value row = value_keep(
        arena,
        V_MAP({"id", v_text(listing->id)}, {"uid", v_text(listing->uid)}, {"species", v_text(listing->species)},
              {"finish", v_text(listing->finish)}, {"rarity", v_int(listing->rarity)}, {"price", v_int(listing->price)},
              {"golem", listing->golem}, {"seller", party_write(arena, listing->seller)},
              {"listed_ms", v_int(listing->listed_ms)}, {"expires_ms", v_int(listing->expires_ms)},
              {"hop", v_int(listing->hop)}, {"fees", listing->fees}, {"flip_ms", v_int(listing->flip_ms)},
              {"wash_ms", v_int(listing->wash_ms)}, {"sales", listing->sales}, {"owners", listing->owners}));
    if (listing->follows_trimmed)
        value_add(arena, &row, "follows_trimmed", v_bool(true));
    return row;
}

Intent intent_read(Value value)
{
    return (Intent){.token = value_text(value, "token"),
                    .kind = choice_read(TRADE_KIND_IDS, value_text(value, "kind")),
                    .by = party_read(value_get(value, "by")),
                    .at_ms = value_int(value, "at_ms"),
                    .listing = listing_read(value_get(value, "listing")),
                    .price = value_int(value, "price"),
                    .reason = value_text(value, "reason"),
                    .ticket = value_text(value, "ticket"),
                    .give_up = value_bool(value, "give_up"),
                    .kept = value_text(value, "kept"),
                    .tokens = value_get(value, "tokens")};
}

Value intent_write(Arena *arena, const Intent *intent)
{
    return value_keep(arena, V_MAP({"token", v_text(intent->token)}, {"kind", v_text(TRADE_KIND_IDS[intent->kind])},
                                   {"by", party_write(arena, intent->by)}, {"at_ms", v_int(intent->at_ms)},
                                   {"listing", listing_write(arena, &intent->listing)}, {"price", v_int(intent->price)},
                                   {"reason", v_text(intent->reason)}, {"ticket", v_text(intent->ticket)},
                                   {"give_up", v_bool(intent->give_up)}, {"kept", v_text(intent->kept)},
                                   {"tokens", intent->tokens}));
}

Outcome outcome_read(Value value)
{
    return (Outcome){.token = value_text(value, "token"),
                     .kind = choice_read(TRADE_KIND_IDS, value_text(value, "kind")),
                     .decision = choice_read(DECISION_IDS, value_text(value, "outcome")),
                     .reason = value_text(value, "reason"),
                     .by = party_read(value_get(value, "by")),
                     .at_ms = value_int(value, "at_ms"),
                     .listing = listing_read(value_get(value, "listing")),
                     .fee = value_int(value, "fee"),
                     .wash = value_bool(value, "wash"),
                     .homes = value_get(value, "homes"),
                     .tokens = value_get(value, "tokens"),
                     .voided = value_get(value, "voided"),
                     .kept = value_text(value, "kept")};
}

Value outcome_write(Arena *arena, const Outcome *outcome)
{
    Value row = V_MAP({"token", v_text(outcome->token)}, {"kind", v_text(TRADE_KIND_IDS[outcome->kind])},
                      {"outcome", v_text(DECISION_IDS[outcome->decision])}, {"reason", v_text(outcome->reason)},
                      {"by", party_write(arena, outcome->by)}, {"at_ms", v_int(outcome->at_ms)},
                      {"listing", listing_write(arena, &outcome->listing)}, {"fee", v_int(outcome->fee)},
                      {"wash", v_bool(outcome->wash)});
    if (outcome->homes.count)
        value_add_all(arena, &row,
                      V_MAP({"homes", outcome->homes}, {"tokens", outcome->tokens}, {"voided", outcome->voided},
                            {"kept", v_text(outcome->kept)}));
    return value_keep(arena, row);
}

bool intent_asks_price(const Intent *intent)
{
    return intent->kind == BUY && !intent->price && !intent->give_up;
}

int64_t listing_fee(const Listing *listing, int64_t now_ms)
{
    const Total whole = 1000000;
    size_t flips = 0;
    EACH_ITEM (sold_ms, listing->sales)
        flips += now_ms - value_as_int(*sold_ms) < listing->flip_ms && flips + 1 < listing->fees.count;
    return (int64_t)(((Total)listing->price * value_as_int(value_at(listing->fees, flips)) + whole - 1) / whole);
}

Outcome outcome_of_listing(const Listing *listing)
{
    return (Outcome){.token = listing->id,
                     .kind = LIST,
                     .decision = DONE,
                     .by = listing->seller,
                     .at_ms = listing->listed_ms,
                     .listing = *listing};
}

bool listing_starts_trail(const Listing *listing)
{
    return listing->hop == 1 || listing->follows_trimmed;
}

bool outcome_moves_golem(const Outcome *outcome)
{
    return outcome->token && outcome->decision == DONE && outcome->kind != FORGET;
}

Value outcome_audience(Arena *arena, const Outcome *outcome)
{
    Value audience = V_EMPTY_LIST;
    EACH_ITEM (home, outcome->homes)
        value_push(arena, &audience, *home);
    EACH_ITEM (home, V_LIST(v_text(outcome->by.home), v_text(outcome->listing.seller.home)))
        if (home->type == VALUE_TEXT && !value_lists(audience, home->text))
            value_push(arena, &audience, *home);
    return audience;
}

static bool erase_party(Party *party, const char *player)
{
    if (!party->name || !text_equal(party->player, player) || text_equal(party->name, DELETED_NAME))
        return false;
    party->name = DELETED_NAME;
    return true;
}

bool outcome_erase_name(Outcome *outcome, const char *player)
{
    bool asked = erase_party(&outcome->by, player), sold = erase_party(&outcome->listing.seller, player);
    if (asked && outcome->decision == DONE)
        outcome->reason = NULL;
    return asked || sold;
}

int64_t outcome_hop(const Outcome *outcome)
{
    return outcome->listing.hop + (outcome->kind != LIST);
}

const Party *outcome_holder(const Outcome *outcome)
{
    return outcome->kind == BUY ? &outcome->by : &outcome->listing.seller;
}

bool outcome_agrees(const Outcome *a, const Outcome *b)
{
    return a->token && b->token && (a->decision == DONE) == (b->decision == DONE) && a->fee == b->fee;
}
