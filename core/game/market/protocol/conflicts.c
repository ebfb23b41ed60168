#include "game/market/protocol/conflicts.h"

const Table CONFLICTS = {"exchange_conflict", 1};
const Table CONFLICTS_SETTLED = {"exchange_settled", 1};

Status conflicts_exist(Shared *shared, const char *uid, bool *exist)
{
    Value rivals;
    TRY(shared_get(shared, &CONFLICTS, uid, &rivals));
    *exist = rivals.count;
    return OK;
}

Status conflicts_is_settled(Shared *shared, const char *token, bool *settled)
{
    Value row;
    TRY(shared_get(shared, &CONFLICTS_SETTLED, token, &row));
    *settled = row.type != VALUE_NULL;
    return OK;
}

Status conflicts_note(Shared *shared, const Outcome *outcome, bool *noted)
{
    Value known, rivals = V_EMPTY_LIST;
    bool is_old;
    TRY(conflicts_is_settled(shared, outcome->token, &is_old));
    TRY(shared_get(shared, &CONFLICTS, outcome->listing.uid, &known));
    EACH_ITEM (rival, known) {
        is_old |= text_equal(value_text(*rival, "token"), outcome->token);
        value_push(shared->arena, &rivals, *rival);
    }
    if (is_old)
        return OK;
    Outcome nameless = *outcome;
    nameless.by.name = nameless.listing.seller.name = nameless.reason = NULL;
    value_push(shared->arena, &rivals, outcome_write(shared->arena, &nameless));
    *noted = true;
    return shared_put(shared, &CONFLICTS, outcome->listing.uid, rivals);
}

Status conflicts_close(Shared *shared, const Outcome *settlement)
{
    Value rivals, left = V_EMPTY_LIST;
    TRY(shared_get(shared, &CONFLICTS, settlement->listing.uid, &rivals));
    EACH_ITEM (token, settlement->tokens)
        TRY(shared_put(shared, &CONFLICTS_SETTLED, token->text, v_bool(true)));
    EACH_ITEM (rival, rivals)
        if (!value_lists(settlement->tokens, value_text(*rival, "token")))
            value_push(shared->arena, &left, *rival);
    return shared_put(shared, &CONFLICTS, settlement->listing.uid, left.count ? left : V_NULL);
}
