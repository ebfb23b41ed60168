#include "game/golem/privacy.h"

#include "game/golem/dex.h"
#include "game/golem/eggs.h"
#include "game/golem/holdings.h"
#include "game/golem/income.h"
#include "game/golem/keeper.h"
#include "game/golem/places.h"
#include "game/golem/saves.h"
#include "game/golem/views.h"
#include "kernel/time/time.h"

/* No golem records who has had it, so nothing that others hold names the player. A golem that a thief is running off
 * with, or that the market has, is left for that to finish. */
Status golem_forget_player(Call *call)
{
    Golem *golems;
    size_t count;
    TRY(egg_discard_all(call, call->player));
    TRY(golem_load_all(call, call->player, &golems, &count));
    for (Golem *golem = golems; golem < golems + count; golem++)
        if (!place_require_at_home(call, golem).error)
            TRY(golem_remove(call, golem, "golem.account_deleted"));
    Scan imports = {&GOLEM_IMPORTS, KEY(call->tx, "%s/", call->player)};
    while (scan_next(call->tx, &imports))
        TRY(tx_delete(call->tx, &GOLEM_IMPORTS, imports.key));
    TRY(imports.status);
    TRY(tx_delete(call->tx, &GOLEM_ABSENCES, call->player));
    TRY(tx_delete(call->tx, &GOLEM_DEXES, call->player));
    return tx_delete(call->tx, &GOLEM_KEEPERS, call->player);
}

static Status list_imports(Call *call, Value *times)
{
    Scan scan = {&GOLEM_IMPORTS, KEY(call->tx, "%s/", call->player)};
    for (*times = V_EMPTY_LIST; scan_next(call->tx, &scan);)
        value_push(call->arena, times, time_to_script(value_as_int(scan.value)));
    return scan.status;
}

/* Seeds, unhatched children and the pities that would tell of them are left out. */
Status golem_export_player(Call *call)
{
    Golem *golems;
    size_t count;
    Dex dex;
    Keeper keeper;
    Value lines = V_EMPTY_LIST, eggs, imports;
    TRY(golem_load_all(call, call->player, &golems, &count));
    TRY(egg_list_times(call, call->player, &eggs));
    TRY(dex_load(call, call->player, &dex));
    TRY(keeper_load(call, call->player, &keeper));
    TRY(list_imports(call, &imports));
    for (size_t i = 0; i < count; i++)
        value_push(call->arena, &lines, views_line(call, &golems[i]));
    Value cells = V_MAP({"seen", views_cells(call->arena, dex.seen)},
                        {"produced", views_cells(call->arena, dex.produced)}, {"recipes", dex.recipes});
    return call_add(call, "golems",
                    V_MAP({"collection", lines}, {"eggs", eggs}, {"dex", cells}, {"breeds", v_int(keeper.breeds)},
                          {"rebirths", v_int(keeper.rebirths)}, {"saves_imported_at", imports}));
}
