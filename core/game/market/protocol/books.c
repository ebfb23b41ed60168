#include "game/market/protocol/books.h"

#include "base/rng.h"
#include "game/market/protocol/conflicts.h"

const Table BOOKS_OUTCOMES = {"exchange_deed", 1};
const Table BOOKS_LOGS = {"exchange_log", 1};
const Table BOOKS_HEADS = {"exchange_head", 1};
const Table BOOKS_TRAILS = {"exchange_trail", 1};
const Table BOOKS_CUSTODY = {"exchange_custody", 1};
const Table BOOKS_BY_PRICE = {"exchange_shelf", 1};
const Table BOOKS_DUE = {"exchange_due", 1};
const Table BOOKS_SALES = {"exchange_sale", 1};
const Table BOOKS_PAIRS = {"exchange_pair", 1};
const Table BOOKS_INBOX = {"exchange_inbox", 1};
const Table BOOKS_GAPS = {"exchange_gap", 1};
const Table BOOKS_ERASED = {"exchange_erased", 1};

#define GAP_NEW "new/"
#define GAP_PUBLISHED "published/"

const char *books_number_key(Arena *arena, const char *prefix, int64_t number)
{
    return arena_format(arena, "%s/%s", prefix, key_number(arena, number));
}

const char *books_price_prefix(Arena *arena, const char *species, int64_t rarity, const char *finish)
{
    return arena_format(arena, "%s/%s/%s/", species ? species : "*", text_of_number(arena, (uint64_t)rarity, 1),
                        finish ? finish : "*");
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
    return arena_format(arena, "%s/%s/", species, text_of_number(arena, (uint64_t)rarity, 1));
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

Status books_step(Shared *shared, const char *uid, int64_t hop, Outcome *outcome)
{
    Value token;
    TRY(shared_get(shared, &BOOKS_TRAILS, books_number_key(shared->arena, uid, hop), &token));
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

static Status post(Shared *shared, const char *home, const char *token, bool is_copy)
{
    Value head;
    TRY(shared_get(shared, &BOOKS_HEADS, home, &head));
    int64_t number = value_int(head, "number") + 1;
    Value chain = v_text(books_chain(shared->arena, value_text(head, "chain"), token));
    TRY(shared_put(shared, &BOOKS_HEADS, home, V_MAP({"number", v_int(number)}, {"chain", chain})));
    Value entry = V_MAP({"token", v_text(token)}, {"chain", chain});
    if (is_copy)
        value_add(shared->arena, &entry, "copy", v_bool(true));
    return shared_put(shared, &BOOKS_LOGS, books_number_key(shared->arena, home, number), entry);
}

static Status index_listing(Shared *shared, const Listing *listing, Value id)
{
    for (int which = 0; which < PRICE_KEYS_PER_LISTING; which++)
        TRY(shared_put(shared, &BOOKS_BY_PRICE, books_price_key(shared->arena, listing, which), id));
    return shared_put(shared, &BOOKS_DUE, books_due_key(shared->arena, listing), id);
}

static const char *gap_key(Arena *arena, const char *state, const char *uid, int64_t hop)
{
    return arena_format(arena, "%s%s", state, books_number_key(arena, uid, hop));
}

/* A closing brings its listing with it, so only a listing can lack the hop before it. */
static Status track_gaps(Shared *shared, const Outcome *outcome, const Outcome *custody)
{
    const char *uid = outcome->listing.uid;
    int64_t hop = outcome_hop(outcome);
    Value before;
    if (outcome->kind != LIST)
        return custody->token && outcome_hop(custody) > hop
                   ? shared_put(shared, &BOOKS_GAPS, gap_key(shared->arena, GAP_NEW, uid, hop + 1), V_NULL)
                   : OK;
    TRY(shared_get(shared, &BOOKS_TRAILS, books_number_key(shared->arena, uid, hop - 1), &before));
    if (listing_starts_trail(&outcome->listing) || before.type != VALUE_NULL)
        return OK;
    return shared_put(shared, &BOOKS_GAPS, gap_key(shared->arena, GAP_NEW, uid, hop), v_text(outcome->token));
}

Status books_publish_gaps(Shared *shared, Value homes, int limit, bool *any)
{
    Value gaps;
    TRY(shared_scan(shared, (Range){.table = &BOOKS_GAPS, .prefix = GAP_NEW, .limit = limit}, &gaps));
    *any = gaps.count;
    EACH_ITEM (gap, gaps) {
        Outcome listed;
        TRY(books_outcome(shared, value_text(*gap, "value"), &listed));
        if (!listed.token)
            continue;
        EACH_ITEM (home, homes)
            if (!text_equal(home->text, listed.by.home))
                TRY(post(shared, home->text, listed.token, true));
        TRY(shared_put(shared, &BOOKS_GAPS, value_text(*gap, "key"), V_NULL));
        TRY(shared_put(shared, &BOOKS_GAPS,
                       gap_key(shared->arena, GAP_PUBLISHED, listed.listing.uid, listed.listing.hop),
                       v_text(listed.token)));
    }
    return OK;
}

Status books_follows_gap(Shared *shared, const Outcome *listed, bool *follows)
{
    Value token;
    TRY(shared_get(shared, &BOOKS_GAPS, gap_key(shared->arena, GAP_PUBLISHED, listed->listing.uid, listed->listing.hop),
                   &token));
    *follows = text_equal(value_as_text(token), listed->token);
    return OK;
}

static Status note_conflict(Shared *shared, const Outcome *outcome, Recorded *recorded)
{
    bool noted = false;
    if (outcome_moves_golem(outcome))
        TRY(conflicts_note(shared, outcome, &noted));
    recorded->conflict = noted ? outcome->listing.uid : recorded->conflict;
    return OK;
}

/* The first outcome to claim a hop keeps its place on the trail. `*vacant` if there is none. */
static Status contest_hop(Shared *shared, const Outcome *outcome, Recorded *recorded, bool *vacant)
{
    Value token;
    Outcome rival;
    TRY(shared_get(shared, &BOOKS_TRAILS, books_number_key(shared->arena, outcome->listing.uid, outcome_hop(outcome)),
                   &token));
    *vacant = token.type == VALUE_NULL;
    if (*vacant || text_equal(value_as_text(token), outcome->token))
        return OK;
    TRY(books_outcome(shared, value_as_text(token), &rival));
    TRY(note_conflict(shared, &rival, recorded));
    return note_conflict(shared, outcome, recorded);
}

/* Two histories need not claim the same hop, if the part where they overlap is lost. Then they fail to join up. */
static Status contest_neighbour(Shared *shared, const Outcome *outcome, const Outcome *custody, Recorded *recorded)
{
    bool is_listing = outcome->kind == LIST;
    int64_t hop = outcome_hop(outcome) + (is_listing ? -1 : 1);
    Outcome other = {NULL};
    if (custody->token && hop <= outcome_hop(custody))
        TRY(books_step(shared, outcome->listing.uid, hop, &other));
    const Outcome *arrival = is_listing ? &other : outcome, *listed = is_listing ? outcome : &other;
    if (!other.token || listed->kind != LIST ||
        (arrival->kind != LIST && text_equal(outcome_holder(arrival)->home, listed->by.home)))
        return OK;
    TRY(note_conflict(shared, &other, recorded));
    return note_conflict(shared, outcome, recorded);
}

static Status extend_trail(Shared *shared, const Outcome *outcome)
{
    return shared_put(shared, &BOOKS_TRAILS,
                      books_number_key(shared->arena, outcome->listing.uid, outcome_hop(outcome)),
                      v_text(outcome->token));
}

/* `closed` is the listing that had custody, or NULL. */
static Status take_custody(Shared *shared, const Outcome *outcome, const Listing *closed)
{
    if (closed)
        TRY(index_listing(shared, closed, V_NULL));
    if (outcome->kind == LIST)
        TRY(index_listing(shared, &outcome->listing, v_text(outcome->token)));
    return shared_put(shared, &BOOKS_CUSTODY, outcome->listing.uid, v_text(outcome->token));
}

static Status move_golem(Shared *shared, const Outcome *outcome, Recorded *recorded)
{
    const char *uid = outcome->listing.uid;
    Outcome custody;
    bool vacant;
    TRY(contest_hop(shared, outcome, recorded, &vacant));
    TRY(books_custody(shared, uid, &custody));
    if (!vacant)
        return OK;
    TRY(contest_neighbour(shared, outcome, &custody, recorded));
    TRY(track_gaps(shared, outcome, &custody));
    TRY(extend_trail(shared, outcome));
    if (custody.token && outcome_hop(&custody) > outcome_hop(outcome))
        return OK;
    return take_custody(shared, outcome, custody.token && custody.kind == LIST ? &custody.listing : NULL);
}

static const char *sale_key(Arena *arena, const Outcome *sale)
{
    return arena_format(arena, "%s%s/%s", books_sales_prefix(arena, sale->listing.species, sale->listing.rarity),
                        key_number(arena, sale->at_ms), sale->token);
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
    return shared_put(shared, &BOOKS_SALES, sale_key(arena, outcome),
                      V_MAP({"price", v_int(listing->price)}, {"at_ms", v_int(outcome->at_ms)},
                            {"buyer", v_text(outcome->by.player)}, {"seller", v_text(listing->seller.player)}));
}

static Status remove_sale(Shared *shared, const Outcome *sale)
{
    const char *pair = pair_key(shared->arena, sale->by.player, sale->listing.seller.player);
    Value last;
    TRY(shared_get(shared, &BOOKS_PAIRS, pair, &last));
    if (value_as_int(last) <= sale->at_ms)
        TRY(shared_put(shared, &BOOKS_PAIRS, pair, V_NULL));
    return shared_put(shared, &BOOKS_SALES, sale_key(shared->arena, sale), V_NULL);
}

Status books_remove(Shared *shared, const Outcome *outcome, const char *home, int64_t number)
{
    const char *uid = outcome->listing.uid, *place = books_number_key(shared->arena, home, number);
    Value entry, custody;
    TRY(shared_get(shared, &BOOKS_LOGS, place, &entry));
    if (!text_equal(value_text(entry, "token"), outcome->token))
        return fail(shared->arena, "corrupt", "outcome %s is not at %s in the exchange's log", outcome->token, place);
    TRY(shared_put(shared, &BOOKS_LOGS, place, V_NULL));
    TRY(shared_put(shared, &BOOKS_OUTCOMES, outcome->token, V_NULL));
    if (!outcome_moves_golem(outcome))
        return OK;
    TRY(shared_put(shared, &BOOKS_TRAILS, books_number_key(shared->arena, uid, outcome_hop(outcome)), V_NULL));
    TRY(shared_get(shared, &BOOKS_CUSTODY, uid, &custody));
    if (text_equal(value_as_text(custody), outcome->token))
        TRY(shared_put(shared, &BOOKS_CUSTODY, uid, V_NULL));
    return outcome->kind == BUY ? remove_sale(shared, outcome) : OK;
}

Status books_mark_trimmed(Shared *shared, const char *home, int64_t through)
{
    return shared_put(shared, &BOOKS_HEADS, arena_format(shared->arena, "trimmed/%s", home), v_int(through));
}

Status books_trimmed_through(Shared *shared, const char *home, int64_t *through)
{
    Value row;
    TRY(shared_get(shared, &BOOKS_HEADS, arena_format(shared->arena, "trimmed/%s", home), &row));
    *through = value_as_int(row);
    return OK;
}

Status books_erase_name(Shared *shared, const char *player, Value tokens)
{
    EACH_ITEM (token, tokens) {
        Outcome outcome;
        TRY(books_outcome(shared, token->text, &outcome));
        if (outcome_erase_name(&outcome, player))
            TRY(shared_put(shared, &BOOKS_OUTCOMES, outcome.token, outcome_write(shared->arena, &outcome)));
    }
    return shared_put(shared, &BOOKS_ERASED, player, v_bool(true));
}

/* A home that has yet to hear of a deletion still has the name in what it uploads. */
static Status save_outcome(Shared *shared, Outcome outcome)
{
    EACH_ITEM (player, V_LIST(v_text(outcome.by.player), v_text(outcome.listing.seller.player))) {
        Value erased;
        TRY(shared_get(shared, &BOOKS_ERASED, value_as_text(*player), &erased));
        if (erased.type != VALUE_NULL)
            outcome_erase_name(&outcome, player->text);
    }
    return shared_put(shared, &BOOKS_OUTCOMES, outcome.token, outcome_write(shared->arena, &outcome));
}

static Status record_one(Shared *shared, const Outcome *outcome, Recorded *recorded)
{
    Outcome standing;
    TRY(books_outcome(shared, outcome->token, &standing));
    if (standing.token && !outcome_agrees(&standing, outcome))
        return note_conflict(shared, standing.decision == DONE ? &standing : outcome, recorded);
    if (standing.token)
        return outcome_moves_golem(&standing) ? contest_hop(shared, &standing, recorded, &(bool){false}) : OK;
    recorded->added++;
    TRY(save_outcome(shared, *outcome));
    EACH_ITEM (home, outcome_audience(shared->arena, outcome))
        TRY(post(shared, home->text, outcome->token, false));
    if (outcome->decision != DONE)
        return OK;
    if (outcome->kind == FORGET)
        return books_erase_name(shared, outcome->by.player, outcome->tokens);
    if (outcome->kind == SETTLE)
        TRY(conflicts_close(shared, outcome));
    TRY(move_golem(shared, outcome, recorded));
    return outcome->kind == BUY ? note_sale(shared, outcome) : OK;
}

Status books_record(Shared *shared, const Outcome *outcome, Recorded *recorded)
{
    /* After a restore, the buyer may be the only one left who knows that it was ever listed. */
    Outcome listed = outcome_of_listing(&outcome->listing);
    if (outcome_moves_golem(outcome) && outcome->kind != LIST && outcome->kind != SETTLE)
        TRY(record_one(shared, &listed, recorded));
    return record_one(shared, outcome, recorded);
}

Status books_record_decision(Shared *shared, const Outcome *outcome)
{
    if (!outcome_moves_golem(outcome) || outcome->kind == SETTLE)
        return record_one(shared, outcome, &(Recorded){0});
    const char *seller = outcome->listing.seller.home;
    TRY(save_outcome(shared, *outcome));
    TRY(post(shared, outcome->by.home, outcome->token, false));
    if (!text_equal(seller, outcome->by.home))
        TRY(shared_put(shared, &BOOKS_INBOX, arena_format(shared->arena, "%s/%s", seller, outcome->token),
                       v_text(outcome->token)));
    TRY(extend_trail(shared, outcome));
    TRY(take_custody(shared, outcome, outcome->kind == LIST ? NULL : &outcome->listing));
    return outcome->kind == BUY ? note_sale(shared, outcome) : OK;
}

Status books_collect(Shared *shared, const char *home, const char *key)
{
    Value token;
    TRY(shared_get(shared, &BOOKS_INBOX, key, &token));
    if (token.type != VALUE_TEXT)
        return OK;
    TRY(shared_put(shared, &BOOKS_INBOX, key, V_NULL));
    return post(shared, home, token.text, false);
}

Status books_read_ahead(Shared *shared, const char *player, const Listing *listing)
{
    const char *seller = listing->seller.player;
    Value row;
    TRY(shared_get(shared, &BOOKS_ERASED, player, &row));
    TRY(shared_get(shared, &BOOKS_ERASED, seller, &row));
    TRY(shared_get(shared, &BOOKS_CUSTODY, listing->uid, &row));
    TRY(shared_get(shared, &CONFLICTS, listing->uid, &row));
    return shared_get(shared, &BOOKS_PAIRS, player && seller ? pair_key(shared->arena, player, seller) : NULL, &row);
}
