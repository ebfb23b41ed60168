#include "game/market/protocol/books.h"

#include "base/rng.h"

const Table BOOKS_OUTCOMES = {"exchange_deed", 1};
const Table BOOKS_LOGS = {"exchange_log", 1};
const Table BOOKS_HEADS = {"exchange_head", 1};
const Table BOOKS_TRAILS = {"exchange_trail", 1};
const Table BOOKS_CUSTODY = {"exchange_custody", 1};
const Table BOOKS_BY_PRICE = {"exchange_shelf", 1};
const Table BOOKS_DUE = {"exchange_due", 1};
const Table BOOKS_SALES = {"exchange_sale", 1};
const Table BOOKS_PAIRS = {"exchange_pair", 1};

const char *books_number_key(Arena *arena, const char *prefix, int64_t number)
{
    return arena_format(arena, "%s/%s", prefix, key_number(arena, number));
}

const char *books_price_prefix(Arena *arena, const char *species, int64_t rarity, const char *finish)
{
    return arena_format(arena, "%s/%d/%s/", species ? species : "*", (int)rarity, finish ? finish : "*");
}

const char *books_price_key(Arena *arena, const Listing *listing, int which)
{
    const char *prefix = books_price_prefix(arena, which & 1 ? listing->species : NULL, which & 2 ? listing->rarity : 0,
                                            which & 4 ? listing->finish : NULL);
    return arena_format(arena, "%s%s.%s", prefix, key_number(arena, listing->price), listing->uid);
}

const char *books_due_key(Arena *arena, const Listing *listing)
{
    return arena_format(arena, "%s/%s", key_number(arena, listing->expires_ms), listing->id);
}

const char *books_sales_prefix(Arena *arena, const char *species, int64_t rarity)
{
    return arena_format(arena, "%s/%d/", species, (int)rarity);
}

const char *books_chain(Arena *arena, const char *before, const char *token)
{
    const char *joined = arena_format(arena, "%s/%s", before ? before : "", token);
    return id_of(arena, joined, strlen(joined));
}

Status books_outcome(Shared *shared, const char *token, Outcome *outcome)
{
    Value row;
    TRY(shared_get(shared, &BOOKS_OUTCOMES, token, &row));
    *outcome = outcome_read(row);
    return OK;
}

Status books_custody(Shared *shared, const char *uid, Outcome *outcome)
{
    Value token;
    TRY(shared_get(shared, &BOOKS_CUSTODY, uid, &token));
    return books_outcome(shared, value_as_text(token), outcome);
}

Status books_open_listing(Shared *shared, const char *id, Listing *listing)
{
    Outcome outcome;
    Value custody;
    TRY(books_outcome(shared, id, &outcome));
    TRY(shared_get(shared, &BOOKS_CUSTODY, outcome.listing.uid, &custody));
    *listing = outcome.kind == LIST && text_equal(value_as_text(custody), id) ? outcome.listing : (Listing){NULL};
    return OK;
}

static const char *pair_key(Arena *arena, const char *a, const char *b)
{
    return strcmp(a, b) < 0 ? arena_format(arena, "%s/%s", a, b) : arena_format(arena, "%s/%s", b, a);
}

Status books_is_wash(Shared *shared, const Listing *listing, const char *buyer, int64_t now_ms, bool *wash)
{
    Value last;
    TRY(shared_get(shared, &BOOKS_PAIRS, pair_key(shared->arena, buyer, listing->seller.player), &last));
    *wash = value_lists(listing->owners, buyer) ||
            (last.type != VALUE_NULL && now_ms - value_as_int(last) < listing->wash_ms);
    return OK;
}

static Status post(Shared *shared, const char *home, const char *token)
{
    Value head;
    TRY(shared_get(shared, &BOOKS_HEADS, home, &head));
    int64_t number = value_int(head, "number") + 1;
    Value chain = v_text(books_chain(shared->arena, value_text(head, "chain"), token));
    TRY(shared_put(shared, &BOOKS_HEADS, home, V_MAP({"number", v_int(number)}, {"chain", chain})));
    return shared_put(shared, &BOOKS_LOGS, books_number_key(shared->arena, home, number),
                      V_MAP({"token", v_text(token)}, {"chain", chain}));
}

static Status index_listing(Shared *shared, const Listing *listing, Value id)
{
    for (int which = 0; which < PRICE_KEYS_PER_LISTING; which++)
        TRY(shared_put(shared, &BOOKS_BY_PRICE, books_price_key(shared->arena, listing, which), id));
    return shared_put(shared, &BOOKS_DUE, books_due_key(shared->arena, listing), id);
}

static Status move_golem(Shared *shared, const Outcome *outcome, bool *conflict)
{
    const char *uid = outcome->listing.uid, *step = books_number_key(shared->arena, uid, outcome_hop(outcome));
    Value rival;
    Outcome custody;
    TRY(shared_get(shared, &BOOKS_TRAILS, step, &rival));
    TRY(books_custody(shared, uid, &custody));
    if (rival.type != VALUE_NULL) {
        *conflict = true;
        return OK;
    }
    TRY(shared_put(shared, &BOOKS_TRAILS, step, v_text(outcome->token)));
    if (custody.token && outcome_hop(&custody) > outcome_hop(outcome))
        return OK;
    if (custody.token && custody.kind == LIST)
        TRY(index_listing(shared, &custody.listing, V_NULL));
    if (outcome->kind == LIST)
        TRY(index_listing(shared, &outcome->listing, v_text(outcome->token)));
    return shared_put(shared, &BOOKS_CUSTODY, uid, v_text(outcome->token));
}

static Status note_sale(Shared *shared, const Outcome *outcome)
{
    Arena *arena = shared->arena;
    const Listing *listing = &outcome->listing;
    const char *pair = pair_key(arena, outcome->by.player, listing->seller.player);
    Value last;
    TRY(shared_get(shared, &BOOKS_PAIRS, pair, &last));
    TRY(shared_put(shared, &BOOKS_PAIRS, pair, v_int(MAX(value_as_int(last), outcome->at_ms))));
    if (outcome->wash)
        return OK;
    const char *key = arena_format(arena, "%s%s/%s", books_sales_prefix(arena, listing->species, listing->rarity),
                                   key_number(arena, outcome->at_ms), outcome->token);
    return shared_put(shared, &BOOKS_SALES, key,
                      V_MAP({"price", v_int(listing->price)}, {"at_ms", v_int(outcome->at_ms)},
                            {"buyer", v_text(outcome->by.player)}, {"seller", v_text(listing->seller.player)}));
}

static Status record_one(Shared *shared, const Outcome *outcome, bool *conflict)
{
    Outcome standing;
    TRY(books_outcome(shared, outcome->token, &standing));
    if (standing.token) {
        *conflict |= !outcome_agrees(&standing, outcome);
        return OK;
    }
    TRY(shared_put(shared, &BOOKS_OUTCOMES, outcome->token, outcome_write(shared->arena, outcome)));
    TRY(post(shared, outcome->by.home, outcome->token));
    if (outcome->decision != DONE)
        return OK;
    if (!text_equal(outcome->by.home, outcome->listing.seller.home))
        TRY(post(shared, outcome->listing.seller.home, outcome->token));
    TRY(move_golem(shared, outcome, conflict));
    return outcome->kind == BUY ? note_sale(shared, outcome) : OK;
}

Status books_record(Shared *shared, const Outcome *outcome, bool *conflict)
{
    /* After a restore, the buyer may be the only one left who knows that it was ever listed. */
    Outcome listed = outcome_of_listing(&outcome->listing);
    *conflict = false;
    if (outcome->decision == DONE && outcome->kind != LIST)
        TRY(record_one(shared, &listed, conflict));
    return record_one(shared, outcome, conflict);
}
