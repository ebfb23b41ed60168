#include "game/market/protocol/provenance.h"

const Table PROVENANCES = {"market_mark", 1};
const Table OFFERS = {"market_offer", 1};

Status provenance_load(Tx *tx, const char *uid, Provenance *provenance)
{
    Value row;
    TRY(tx_get(tx, &PROVENANCES, uid, &row));
    *provenance = (Provenance){.hop = value_int(row, "hop"),
                               .bought_ms = value_int(row, "bought_ms"),
                               .token = value_text(row, "token"),
                               .sales = value_get(row, "sales"),
                               .owners = value_get(row, "owners")};
    return OK;
}

Status provenance_save(Tx *tx, const char *uid, const Provenance *provenance)
{
    return tx_put(tx, &PROVENANCES, uid,
                  V_MAP({"hop", v_int(provenance->hop)}, {"bought_ms", v_int(provenance->bought_ms)},
                        {"token", v_text(provenance->token)}, {"sales", provenance->sales},
                        {"owners", provenance->owners}));
}

static Value with_latest(Arena *arena, Value past, Value latest)
{
    Value kept = V_EMPTY_LIST;
    for (size_t i = past.count >= PROVENANCE_MAX_PAST; i < past.count; i++)
        value_push(arena, &kept, past.items[i]);
    value_push(arena, &kept, latest);
    return kept;
}

Status provenance_advance(Tx *tx, Provenance provenance, const Outcome *outcome)
{
    Value sales = outcome->listing.sales, owners = outcome->listing.owners;
    if (outcome->kind == BUY) {
        sales = with_latest(tx->arena, sales, v_int(outcome->at_ms));
        owners = with_latest(tx->arena, owners, v_text(outcome->listing.seller.player));
    }
    provenance.hop = outcome_hop(outcome);
    provenance.token = outcome->token;
    provenance.sales = sales;
    provenance.owners = owners;
    return provenance_save(tx, outcome->listing.uid, &provenance);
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
