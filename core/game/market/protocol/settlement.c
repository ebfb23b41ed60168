/* A golem in conflict has a tree of outcomes where it should have a line. A settlement keeps one of them, and with it
 * the path from the fork to there. It is itself a move of the golem, to that outcome's holder, with a hop above all
 * of the tree's. So the ordinary rule, that the highest hop says where a golem is, takes every other copy away, in
 * whatever order homes hear of it. Sales off the kept path are named as void, and each home reverses its side of them.
 * Nothing is deleted, so a settlement survives a restore as any outcome does. */
#include "game/market/protocol/settlement.h"

#include "game/market/protocol/conflicts.h"

typedef struct Claims {
    Value all; /* written outcomes */
    Outcome custody;
    int64_t fork_hop, top_hop;
} Claims;

static Outcome claim_of(const Claims *claims, const char *token)
{
    EACH_ITEM (claim, claims->all)
        if (text_equal(value_text(*claim, "token"), token))
            return outcome_read(*claim);
    return (Outcome){NULL};
}

static Status read_claims(Shared *shared, const char *uid, Claims *claims)
{
    Value rivals;
    *claims = (Claims){.all = V_EMPTY_LIST, .fork_hop = INT64_MAX};
    TRY(shared_get(shared, &CONFLICTS, uid, &rivals));
    TRY(books_custody(shared, uid, &claims->custody));
    claims->top_hop = outcome_hop(&claims->custody);
    EACH_ITEM (row, rivals) {
        Outcome rival = outcome_read(*row), standing;
        TRY(books_outcome(shared, rival.token, &standing));
        claims->fork_hop = MIN(claims->fork_hop, outcome_hop(&rival));
        claims->top_hop = MAX(claims->top_hop, outcome_hop(&rival));
        value_push(shared->arena, &claims->all,
                   outcome_moves_golem(&standing) ? outcome_write(shared->arena, &standing) : *row);
    }
    for (int64_t hop = claims->fork_hop - 1; hop <= claims->top_hop; hop++) {
        Outcome step;
        TRY(books_step(shared, uid, hop, &step));
        if (step.token && !claim_of(claims, step.token).token)
            value_push(shared->arena, &claims->all, outcome_write(shared->arena, &step));
    }
    return OK;
}

/* A listing does not name what brought the golem to its seller, who may also have stolen it from the buyer. */
static Outcome parent_of(const Claims *claims, const Outcome *child)
{
    if (child->kind != LIST)
        return claim_of(claims, child->kind == SETTLE ? child->kept : child->listing.id);
    Outcome parent = {NULL};
    EACH_ITEM (row, claims->all) {
        Outcome claim = outcome_read(*row);
        const Party *holder = outcome_holder(&claim);
        bool fits = claim.kind != LIST && outcome_hop(&claim) == outcome_hop(child) - 1 &&
                    text_equal(holder->home, child->by.home);
        if (fits && (!parent.token || text_equal(holder->player, child->by.player)))
            parent = claim;
    }
    return parent;
}

static Value void_sales(Arena *arena, const Claims *claims, const Outcome *kept)
{
    Value path = V_EMPTY_LIST, voided = V_EMPTY_LIST;
    for (Outcome step = *kept; step.token && path.count < claims->all.count; step = parent_of(claims, &step))
        value_push(arena, &path, v_text(step.token));
    EACH_ITEM (row, claims->all) {
        Outcome claim = outcome_read(*row);
        if (claim.kind == BUY && outcome_hop(&claim) >= claims->fork_hop && !value_lists(path, claim.token))
            value_push(arena, &voided, v_text(claim.token));
    }
    return voided;
}

Status settlement_judge(Shared *shared, const Intent *intent, Outcome *outcome)
{
    Claims claims;
    Outcome kept;
    TRY(read_claims(shared, intent->listing.id, &claims));
    TRY(books_outcome(shared, intent->kept ? intent->kept : claims.custody.token, &kept));
    if (!outcome_moves_golem(&kept) || !claim_of(&claims, kept.token).token) {
        outcome->reason = claims.all.count ? "not_a_claim" : "no_conflict";
        return OK;
    }
    outcome->decision = DONE;
    outcome->listing = kept.listing;
    outcome->listing.seller = *outcome_holder(&kept);
    outcome->listing.hop = claims.top_hop;
    outcome->kept = kept.token;
    outcome->voided = void_sales(shared->arena, &claims, &kept);
    outcome->tokens = V_EMPTY_LIST;
    EACH_ITEM (claim, claims.all)
        value_push(shared->arena, &outcome->tokens, value_get(*claim, "token"));
    return OK;
}

Status settlement_list(Shared *shared, Value args, Value *conflicts)
{
    Value rows;
    TRY(shared_scan(shared, (Range){.table = &CONFLICTS, .limit = SETTLEMENT_MAX_LISTED}, &rows));
    *conflicts = V_EMPTY_LIST;
    EACH_ITEM (row, rows) {
        Claims claims;
        TRY(read_claims(shared, value_text(*row, "key"), &claims));
        value_push(shared->arena, conflicts,
                   value_copy(shared->arena, V_MAP({"uid", value_get(*row, "key")},
                                                   {"custody", v_text(claims.custody.token)}, {"claims", claims.all})));
    }
    return OK;
}
