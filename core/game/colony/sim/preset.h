/* What the presets are made with: inputs under the shipped kinds' names, to a colony that has just been founded. */
#pragma once

#include "game/colony/sim/state.h"

typedef struct Preset {
    Arena *arena;
    Colony *colony;
    Value inputs; /* those that it has taken so far */
} Preset;

/* `type` is added to `input`. Its news is dropped. */
Status preset_apply(Preset *preset, const char *type, Value input);
/* Gives it the last level, the largest Mill, its streets, and more of everything than building takes. */
Status preset_begin(Preset *preset);
/* Refuses with `unknown_building`. */
Status preset_find_kind(Arena *arena, const Colony *colony, const char *id, const BuildingKind **kind);
/* Whether a building there would be off the streets, and have a way round it. */
bool preset_suits(const Colony *colony, Area site);
/* Where it would put another of those. */
Area preset_site(const Colony *colony, const BuildingKind *kind);
Status preset_build_at(Preset *preset, const BuildingKind *kind, Area site);
Status preset_build(Preset *preset, const char *id, int count);
/* Leaves the Mill a quarter full of what the colony can make, with all of that on order, and empty of the rest. */
Status preset_finish(Preset *preset);

/* The tiles of the shortest drag from one building to another for a belt, or with NULL to the door for a road. It is
 * empty if there is no way. */
Value preset_line(Arena *arena, const Colony *colony, const Building *from, const Building *to);

static inline Value preset_place(Arena *arena, int32_t tile)
{
    return value_copy(arena, V_MAP({"x", v_int(tile % COLONY_SIZE)}, {"y", v_int(tile / COLONY_SIZE)}));
}
