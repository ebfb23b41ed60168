#include "game/colony/sim/town.h"

enum { COLONISTS = 50 };

static const struct {
    const char *kind;
    int count;
} PLAN[] = {{"watchtower", 4}, {"bakery", 2}, {"sawmill", 2}, {"farm", 6},
            {"tavern", 1},     {"smithy", 1}, {"house", 17},  {"camp", 11}};

Status town_build(Preset *preset)
{
    TRY(preset_begin(preset));
    for (size_t i = 0; i < COUNT_OF(PLAN); i++)
        TRY(preset_build(preset, PLAN[i].kind, PLAN[i].count));
    for (int i = 1; i <= COLONISTS; i++)
        TRY(preset_apply(preset, "recruit", V_MAP({"name", v_text(arena_format(preset->arena, "Settler %d", i))})));
    return preset_finish(preset);
}
