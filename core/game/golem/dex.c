#include "game/golem/dex.h"

const Table GOLEM_DEXES = {"golem_dex", 1};

Status dex_load(Call *call, const char *player, Dex *dex)
{
    Value row;
    TRY(tx_get(call->tx, &GOLEM_DEXES, player, &row));
    *dex = row.type == VALUE_NULL
               ? (Dex){V_EMPTY_MAP, V_EMPTY_MAP, V_EMPTY_MAP}
               : (Dex){value_get(row, "seen"), value_get(row, "produced"), value_get(row, "recipes")};
    return OK;
}

static Status save(Call *call, const char *player, const Dex *dex)
{
    return tx_put(call->tx, &GOLEM_DEXES, player,
                  V_MAP({"seen", dex->seen}, {"produced", dex->produced}, {"recipes", dex->recipes}));
}

static bool mark(Arena *arena, Value *cells, const Genes *genes)
{
    int64_t before = value_int(*cells, genes->species), after = before | INT64_C(1) << genes->rarity;
    value_set(arena, cells, genes->species, v_int(after));
    return after != before;
}

Status dex_note(Call *call, const char *player, const Genes *genes, bool produced, bool *first)
{
    Dex dex;
    TRY(dex_load(call, player, &dex));
    *first = mark(call->arena, &dex.seen, genes);
    if (produced)
        *first = mark(call->arena, &dex.produced, genes);
    return *first ? save(call, player, &dex) : OK;
}

Status dex_note_recipe(Call *call, const char *player, const char *recipe, bool *first)
{
    Dex dex;
    TRY(dex_load(call, player, &dex));
    int64_t made = value_int(dex.recipes, recipe);
    *first = !made;
    value_set(call->arena, &dex.recipes, recipe, v_int(made + 1));
    return save(call, player, &dex);
}
