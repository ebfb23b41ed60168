#include "game/colony/sim/town.h"

#include "game/colony/sim/preset.h"

enum { COLONISTS = 50 };

static const struct {
    const char *kind;
    int count;
} PLAN[] = {{"watchtower", 4}, {"bakery", 2}, {"sawmill", 2}, {"farm", 6},
            {"tavern", 1},     {"smithy", 1}, {"house", 17},  {"camp", 11}};

Status town_build(Arena *arena, Colony *colony)
{
    TRY(preset_begin(arena, colony));
    for (size_t i = 0; i < COUNT_OF(PLAN); i++)
        TRY(preset_build(arena, colony, PLAN[i].kind, PLAN[i].count));
    for (int i = 1; i <= COLONISTS; i++)
        TRY(preset_apply(arena, colony, "recruit", V_MAP({"name", v_text(arena_format(arena, "Settler %d", i))})));
    return preset_finish(arena, colony);
}
