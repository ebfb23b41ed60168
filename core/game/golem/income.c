#include "game/golem/income.h"

#include "features/world/avatars.h"
#include "game/golem/content.h"
#include "game/golem/dex.h"
#include "game/golem/keeper.h"
#include "kernel/time/time.h"
#include "session/session.h"
#include "game/golem/storage.h"

#define WORKPLACE "room of full income"

const Table GOLEM_EARNERS = {"golem_earner", 1};

Status income_define_workplace(Call *call, const RoomKind *kind)
{
    return version_define(call, WORKPLACE, (Definition){.name = kind->name});
}

Status income_multipliers(Call *call, const char *player, Multipliers *multipliers)
{
    Dex dex;
    Keeper keeper;
    TRY(dex_load(call, player, &dex));
    TRY(keeper_load(call, player, &keeper));
    *multipliers = worth_multipliers(golem_rules(call->version), dex.produced, keeper.rebirths);
    return OK;
}

/* A pedestal whose golem is in a thief's hands earns nothing, but is in use. */
static Status base_power(Call *call, const char *player, Total *power, bool *in_use)
{
    Scan scan = {&GOLEM_PEDESTALS, KEY(call->tx, "%s/", player)};
    *power = *in_use = 0;
    while (scan_next(call->tx, &scan)) {
        Golem golem;
        TRY(golem_load(call, player, scan.value.text, &golem));
        *power += golem.place.kind == MOUNTED ? worth_power(golem_rules(call->version), &golem.genes) : 0;
        *in_use = true;
    }
    return scan.status;
}

static Status refresh_as_of(Call *call, const char *player, int64_t at_ms)
{
    const GolemRules *rules = golem_rules(call->version);
    const Avatar *avatar = avatar_of(call->host, player);
    bool connected = session_of(call->host, player), in_use;
    Total power;
    Value was_earner;
    Income old;
    Multipliers multipliers;
    TRY(base_power(call, player, &power, &in_use));
    TRY(tx_get(call->tx, &GOLEM_EARNERS, player, &was_earner));
    TRY(ledger_income(call->tx, player, &old));
    if (!in_use && !old.net && was_earner.type == VALUE_NULL)
        return OK;
    TRY(income_multipliers(call, player, &multipliers));
    bool present = connected && avatar && version_find(call->version, WORKPLACE, avatar->room->kind->name);
    Income income = worth_income(rules, power, multipliers, present ? ONE : rules->income.away_share);
    if (!connected)
        income.until_ms = old.until_ms ? old.until_ms : at_ms + rules->income.away_ms;
    bool is_earner = connected && in_use;
    if (is_earner != (was_earner.type != VALUE_NULL))
        TRY(is_earner ? tx_put(call->tx, &GOLEM_EARNERS, player, v_bool(true))
                      : tx_delete(call->tx, &GOLEM_EARNERS, player));
    if (income.net == old.net && income.toll == old.toll && income.until_ms == old.until_ms)
        return OK;
    return ledger_set_income(call->tx, player, income, at_ms);
}

Status income_refresh(Call *call, const char *player)
{
    return refresh_as_of(call, player, call->now_ms);
}

Status income_follow(Call *call)
{
    return income_refresh(call, value_text(arg(call, "player"), "id"));
}

static Status refresh_earners(Call *call, int64_t at_ms)
{
    Scan scan = {&GOLEM_EARNERS};
    while (scan_next(call->tx, &scan))
        TRY(refresh_as_of(call, scan.key, at_ms));
    return scan.status;
}

Status income_recover(Call *call)
{
    return refresh_earners(call, time_last_served_ms(call));
}

Status income_adopt(Call *call)
{
    return refresh_earners(call, call->now_ms);
}
