#include "game/golem/keeper.h"

#include "game/golem/content.h"
#include "kernel/time/time.h"

const Table GOLEM_KEEPERS = {"golem_keeper", 1};

Status keeper_load(Call *call, const char *player, Keeper *keeper)
{
    Value row;
    TRY(tx_get(call->tx, &GOLEM_KEEPERS, player, &row));
    *keeper = (Keeper){.pity = {.promotion = value_int(row, "pity"), .mutation = value_int(row, "mutation_pity")},
                       .breeds = value_int(row, "breeds"),
                       .rebirths = value_int(row, "rebirths"),
                       .hatch_day = value_int(row, "hatch_day"),
                       .hatches = value_int(row, "hatches")};
    return OK;
}

Status keeper_save(Call *call, const char *player, const Keeper *keeper)
{
    return tx_put(call->tx, &GOLEM_KEEPERS, player,
                  V_MAP({"pity", v_int(keeper->pity.promotion)}, {"mutation_pity", v_int(keeper->pity.mutation)},
                        {"breeds", v_int(keeper->breeds)}, {"rebirths", v_int(keeper->rebirths)},
                        {"hatch_day", v_int(keeper->hatch_day)}, {"hatches", v_int(keeper->hatches)}));
}

Status keeper_has_pass(Call *call, const char *player, const char *pass, bool *has)
{
    int64_t count;
    TRY(ledger_balance(call->tx, player, pass, &count));
    *has = count > 0;
    return OK;
}

Status keeper_slots(Call *call, const char *player, int64_t *slots)
{
    const GolemRules *rules = golem_rules(call->version);
    bool crest;
    TRY(keeper_has_pass(call, player, BREEDERS_CREST, &crest));
    *slots = crest ? rules->breeding.crest_slots : rules->breeding.slots;
    return OK;
}

int64_t keeper_hatches_left(const Call *call, const Keeper *keeper)
{
    int64_t used = keeper->hatch_day == time_today(call) ? keeper->hatches : 0;
    return MAX(golem_rules(call->version)->breeding.hatches_per_day - used, 0);
}
