#include "game/market/protocol/browse.h"

#include "game/market/protocol/books.h"

/* Each row's value is a token. */
static Status read_outcomes(Shared *shared, Value rows, int limit, Value *outcomes)
{
    *outcomes = V_EMPTY_LIST;
    for (size_t i = 0; i < MIN(rows.count, (size_t)limit); i++) {
        Value outcome;
        TRY(shared_get(shared, &BOOKS_OUTCOMES, value_text(rows.items[i], "value"), &outcome));
        value_push(shared->arena, outcomes, outcome);
    }
    return OK;
}

Status browse_page(Shared *shared, Value args, Value *result)
{
    Arena *arena = shared->arena;
    const char *prefix =
        books_price_prefix(arena, value_text(args, "species"), value_int(args, "rarity"), value_text(args, "finish"));
    const char *after = value_text(args, "after");
    int limit = (int)value_int(args, "limit");
    Value rows, outcomes, listings = V_EMPTY_LIST;
    TRY(shared_scan(shared,
                    (Range){.table = &BOOKS_BY_PRICE,
                            .prefix = prefix,
                            .after = after ? arena_format(arena, "%s%s", prefix, after) : NULL,
                            .limit = limit + 1},
                    &rows));
    TRY(read_outcomes(shared, rows, limit, &outcomes));
    EACH_ITEM (outcome, outcomes)
        value_push(arena, &listings, value_get(*outcome, "listing"));
    *result = V_EMPTY_MAP;
    value_add(arena, result, "listings", listings);
    if ((int)rows.count > limit)
        value_add(arena, result, "next", v_text(value_text(rows.items[limit - 1], "key") + strlen(prefix)));
    return OK;
}

Status browse_listing(Shared *shared, Value args, Value *result)
{
    Listing listing;
    TRY(books_open_listing(shared, value_text(args, "id"), &listing));
    *result = V_EMPTY_MAP;
    if (listing.id)
        value_add(shared->arena, result, "listing", listing_write(shared->arena, &listing));
    return OK;
}

Status browse_sales(Shared *shared, Value args, Value *result)
{
    const char *prefix = books_sales_prefix(shared->arena, value_text(args, "species"), value_int(args, "rarity"));
    Value rows;
    TRY(shared_scan(shared, (Range){.table = &BOOKS_SALES, .prefix = prefix, .limit = GUIDE_MAX_SALES, .reverse = true},
                    &rows));
    *result = V_EMPTY_LIST;
    EACH_ITEM (row, rows)
        value_push(shared->arena, result, value_get(*row, "value"));
    return OK;
}

Status browse_trail(Shared *shared, Value args, Value *result)
{
    Arena *arena = shared->arena;
    int limit = (int)value_int(args, "limit");
    Outcome outcome, listed;
    Value rows, trail;
    TRY(books_outcome(shared, value_text(args, "id"), &outcome));
    TRY(books_outcome(shared, outcome.listing.id, &listed));
    const char *uid = listed.listing.uid ? listed.listing.uid : value_text(args, "id");
    bool forward = value_has(args, "after");
    const char *after = forward ? books_number_key(arena, uid, value_int(args, "after")) : NULL;
    TRY(shared_scan(shared,
                    (Range){.table = &BOOKS_TRAILS,
                            .prefix = arena_format(arena, "%s/", uid),
                            .after = after,
                            .limit = limit + 1,
                            .reverse = !forward},
                    &rows));
    TRY(read_outcomes(shared, rows, limit, &trail));
    *result =
        value_copy(arena, V_MAP({"deed", outcome.token ? outcome_write(arena, &outcome) : V_NULL}, {"uid", v_text(uid)},
                                {"trail", trail}, {"more", v_bool((int)rows.count > limit)}));
    return OK;
}
