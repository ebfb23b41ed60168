#include "game/colony/sim/depots.h"

#include "game/colony/sim/stock.h"

void depots_tidy(Colony *colony)
{
    bool has_slot[MAX_BUILDINGS] = {false};
    EACH_DEPOT(Depot, depot, colony)
    {
        const Building *building = &colony->buildings[depot->building];
        has_slot[depot->building] = building->stands && kind_of(colony, building)->carries;
        if (has_slot[depot->building])
            continue;
        for (int32_t resource = 0; resource < MAX_RESOURCES; resource++)
            stock_put_back(colony, (Load){resource, depot->held[resource]});
        *depot = (Depot){0};
    }
    Depot *slot = colony->depots;
    for (int32_t building = 1; building < colony->building_slots; building++) {
        if (has_slot[building] || !colony->buildings[building].stands ||
            !kind_of(colony, &colony->buildings[building])->carries)
            continue;
        while (slot < colony->depots + MAX_DEPOTS && slot->building)
            slot++;
        if (slot < colony->depots + MAX_DEPOTS)
            slot->building = building;
    }
}

Load depots_load_cart(Colony *colony, int32_t building)
{
    Depot *depot = (Depot *)depots_of(colony, building);
    int32_t most = 0;
    for (int32_t resource = 1; resource < colony->rules->resource_count; resource++)
        most = depot->held[resource] > depot->held[most] ? resource : most;
    Load load = {most, MIN(depot->held[most], kind_of(colony, &colony->buildings[building])->carries)};
    depot->held[most] -= load.amount;
    depot->total -= load.amount;
    return load;
}
