#include "game/colony/power.h"

#include "game/colony/kinds.h"
#include "session/commands.h"

const Table COLONY_GEAR = {"colony_gear", 1}; /* player/mod.NAME → {attack, defence} */

Status power_set_bonus(Call *call, const char *player, const char *source, int64_t attack, int64_t defence)
{
    const char *key = KEY(call->tx, "%s/%s", player, source);
    if (!attack && !defence)
        return tx_delete(call->tx, &COLONY_GEAR, key);
    return tx_put(call->tx, &COLONY_GEAR, key, V_MAP({"attack", v_int(attack)}, {"defence", v_int(defence)}));
}

Status power_forget(Call *call)
{
    Scan bonuses = {&COLONY_GEAR, KEY(call->tx, "%s/", call->player)};
    while (scan_next(call->tx, &bonuses))
        TRY(tx_delete(call->tx, &COLONY_GEAR, bonuses.key));
    return bonuses.status;
}

Status power_of(const Call *call, const char *player, Power *power)
{
    Value fight = value_get(colony_config(call->version), "fight");
    Call theirs = *call;
    theirs.player = player;
    theirs.definition = version_find(call->version, "command", "colony.strike");
    TRY(call_return(&theirs, V_MAP({"attack", value_get(fight, "attack")}, {"defence", value_get(fight, "defence")})));
    TRY(command_run_additions(&theirs));
    *power = (Power){value_int(theirs.result, "attack"), value_int(theirs.result, "defence")};
    Scan bonuses = {&COLONY_GEAR, KEY(call->tx, "%s/mod.", player)};
    while (scan_next(call->tx, &bonuses)) {
        power->attack += value_int(bonuses.value, "attack");
        power->defence += value_int(bonuses.value, "defence");
    }
    return bonuses.status;
}
