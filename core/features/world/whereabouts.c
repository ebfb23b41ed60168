#include "features/world/whereabouts.h"

#include "session/accounts.h"

/* player → {room, x, y, health, max_health, since_ms} */
const Table WHEREABOUTS = {.name = "whereabouts", .version = 1};

Status whereabouts_load(Call *call, Whereabouts *whereabouts)
{
    Value row;
    TRY(tx_get(call->tx, &WHEREABOUTS, call->player, &row));
    *whereabouts = (Whereabouts){.room = value_text(row, "room"),
                                 .at = {value_number(row, "x"), value_number(row, "y")},
                                 .health = value_int(row, "health"),
                                 .max_health = value_int(row, "max_health"),
                                 .since_ms = value_int(row, "since_ms")};
    return OK;
}

Status whereabouts_save(Call *call, Whereabouts whereabouts)
{
    Account account;
    TRY(account_load(call, call->player, &account));
    if (account.deleted)
        return OK;
    return tx_put(call->tx, &WHEREABOUTS, call->player,
                  V_MAP({"room", v_text(whereabouts.room)}, {"x", v_number(whereabouts.at.x)},
                        {"y", v_number(whereabouts.at.y)}, {"health", v_int(whereabouts.health)},
                        {"max_health", v_int(whereabouts.max_health)}, {"since_ms", v_int(call->now_ms)}));
}

Status whereabouts_forget(Call *call)
{
    Value row;
    TRY(tx_get(call->tx, &WHEREABOUTS, call->player, &row));
    return row.type == VALUE_NULL ? OK : tx_delete(call->tx, &WHEREABOUTS, call->player);
}
