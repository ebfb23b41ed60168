#include "game/shop/payment.h"

#include "store/ledger.h"

static void note(Arena *arena, Value *facts, const char *group, const char *id, int64_t amount, int64_t stage)
{
    if (facts->type != VALUE_MAP)
        *facts = V_EMPTY_MAP;
    Value all = value_has(*facts, group) ? value_get(*facts, group) : V_EMPTY_MAP, old = value_get(all, id);
    Value fact = V_MAP({"amount", v_int(MAX(amount, value_int(old, "amount")))},
                       {"stage", v_int(MAX(stage, value_int(old, "stage")))});
    value_set(arena, &all, id, value_copy(arena, fact));
    value_set(arena, facts, group, all);
}

void payment_note_total(Arena *arena, Value *facts, int64_t refunded)
{
    note(arena, facts, "totals", "highest", refunded, 0);
}

void payment_note_refund(Arena *arena, Value *facts, const char *id, int64_t amount, RefundStage stage)
{
    note(arena, facts, "refunds", id, amount, stage);
}

void payment_note_dispute(Arena *arena, Value *facts, const char *id, DisputeStage stage)
{
    note(arena, facts, "disputes", id, 0, stage);
}

/* A total may count refunds that have failed since, and the refunds that are known may not be all. So each gives a
 * least amount. */
int64_t payment_refunded(Value facts)
{
    int64_t made = 0, total = value_int(value_get(value_get(facts, "totals"), "highest"), "amount");
    EACH_ENTRY (refund, value_get(facts, "refunds")) {
        int64_t stage = value_int(refund->value, "stage"), amount = value_int(refund->value, "amount");
        made += stage == REFUND_MADE ? amount : 0;
        total -= stage == REFUND_UNDONE ? amount : 0;
    }
    return MAX(made, total);
}

bool payment_is_disputed(Value facts)
{
    EACH_ENTRY (dispute, value_get(facts, "disputes"))
        if (value_int(dispute->value, "stage") != DISPUTE_CLEARED)
            return true;
    return false;
}

int64_t payment_covers(Value facts, int64_t price, int64_t count)
{
    return payment_is_disputed(facts) ? 0
                                      : count - (int64_t)((Total)count * MIN(payment_refunded(facts), price) / price);
}
