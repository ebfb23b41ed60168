#include "game/shop/payment.h"

#include "store/ledger.h"

static void put(Arena *arena, Value *facts, const char *group, const char *id, Value fact)
{
    if (facts->type != VALUE_MAP)
        *facts = V_EMPTY_MAP;
    Value all = value_has(*facts, group) ? value_get(*facts, group) : V_EMPTY_MAP;
    value_set(arena, &all, id, value_copy(arena, fact));
    value_set(arena, facts, group, all);
}

static bool raise_fact(Arena *arena, Value *facts, const char *group, const char *id, int64_t amount, int64_t stage)
{
    Value old = value_get(value_get(*facts, group), id);
    if (amount <= value_int(old, "amount") && stage <= value_int(old, "stage"))
        return false;
    put(arena, facts, group, id,
        V_MAP({"amount", v_int(MAX(amount, value_int(old, "amount")))},
              {"stage", v_int(MAX(stage, value_int(old, "stage")))}));
    return true;
}

bool payment_note_total(Arena *arena, Value *facts, int64_t refunded)
{
    return raise_fact(arena, facts, "totals", "highest", refunded, 0);
}

bool payment_note_refund(Arena *arena, Value *facts, const char *id, int64_t amount, RefundStage stage)
{
    return raise_fact(arena, facts, "refunds", id, amount, stage);
}

bool payment_note_dispute(Arena *arena, Value *facts, const char *id, DisputeStage stage, int64_t as_of_ms)
{
    Value old = value_get(value_get(*facts, "disputes"), id);
    int64_t old_ms = value_int(old, "as_of_ms");
    if (as_of_ms < old_ms || (as_of_ms == old_ms && stage <= value_int(old, "stage")))
        return false;
    put(arena, facts, "disputes", id, V_MAP({"stage", v_int(stage)}, {"as_of_ms", v_int(as_of_ms)}));
    return true;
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

int64_t payment_covers(Value facts, int64_t charged, int64_t count)
{
    if (payment_is_disputed(facts))
        return 0;
    return charged > 0 ? count - (int64_t)((Total)count * MIN(payment_refunded(facts), charged) / charged) : count;
}
