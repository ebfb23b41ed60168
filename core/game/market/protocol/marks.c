#include "game/market/protocol/marks.h"

const Table MARKS = {"market_mark", 1};
const Table OFFERS = {"market_offer", 1};

Status mark_load(Tx *tx, const char *uid, Mark *mark)
{
    Value row;
    TRY(tx_get(tx, &MARKS, uid, &row));
    *mark = (Mark){value_int(row, "hop"), value_int(row, "bought_ms"), value_text(row, "token"),
                   value_get(row, "sales"), value_get(row, "owners")};
    return OK;
}

static Value with_latest(Arena *arena, Value past, Value latest)
{
    Value kept = V_EMPTY_LIST;
    for (size_t i = past.count >= MARK_MAX_PAST; i < past.count; i++)
        value_push(arena, &kept, past.items[i]);
    value_push(arena, &kept, latest);
    return kept;
}

Status mark_advance(Tx *tx, Mark mark, const Deed *deed)
{
    Value sales = deed->listing.sales, owners = deed->listing.owners;
    if (deed->kind == BUY) {
        sales = with_latest(tx->arena, sales, v_int(deed->at_ms));
        owners = with_latest(tx->arena, owners, v_text(deed->listing.seller.player));
        mark.bought_ms = deed->at_ms;
    }
    return tx_put(tx, &MARKS, deed->listing.uid,
                  V_MAP({"hop", v_int(deed_hop(deed))}, {"bought_ms", v_int(mark.bought_ms)},
                        {"token", v_text(deed->token)}, {"sales", sales}, {"owners", owners}));
}

const char *offer_key(Tx *tx, const char *player, const char *id)
{
    return KEY(tx, "%s/%s", player, id);
}

Status offer_put(Tx *tx, const Listing *listing)
{
    return tx_put(tx, &OFFERS, offer_key(tx, listing->seller.player, listing->id), listing_write(tx->arena, listing));
}

Status offer_delete(Tx *tx, const Listing *listing)
{
    return tx_delete(tx, &OFFERS, offer_key(tx, listing->seller.player, listing->id));
}

Status offers_of(Tx *tx, const char *player, Value *listings)
{
    Scan scan = {&OFFERS, offer_key(tx, player, "")};
    for (*listings = V_EMPTY_LIST; scan_next(tx, &scan);)
        value_push(tx->arena, listings, scan.value);
    return scan.status;
}
