#include "game/shop/problems.h"

#include "base/log.h"

const Table SHOP_PROBLEMS = {"shop_problem", 1};

Status problems_note(Call *call, const char *kind, const char *reason)
{
    Value known;
    TRY(tx_get(call->tx, &SHOP_PROBLEMS, kind, &known));
    if (text_equal(value_as_text(known), reason))
        return OK;
    if (!reason)
        return tx_delete(call->tx, &SHOP_PROBLEMS, kind);
    log_error("shop: a call to Stripe (%s) has failed: %s", kind, reason);
    return tx_put(call->tx, &SHOP_PROBLEMS, kind, v_text(reason));
}

Status problems_list(Call *call, Value *problems)
{
    Scan scan = {&SHOP_PROBLEMS};
    for (*problems = V_EMPTY_LIST; scan_next(call->tx, &scan);)
        value_push(call->arena, problems,
                   value_copy(call->arena, V_MAP({"call", v_text(scan.key)}, {"reason", scan.value})));
    return scan.status;
}
