#include "game/colony/presets.h"

#include "game/colony/room.h"
#include "game/colony/sim/city.h"
#include "game/colony/sim/town.h"

Status presets_build(Preset *preset, const char *name)
{
    return text_equal(name, "city") ? city_build(preset) : town_build(preset);
}

/* It is built on a copy, and the colony is then given the same inputs, so that they are journalled like any others. */
static Status set_up(Call *call)
{
    Room *room;
    TRY(room_open(call, &COLONY_ROOM, arg_text(call, "colony"), &room));
    const Colony *colony = colony_of(room);
    if (colony_count_buildings(colony, NONE) > 1 || colony_population(colony))
        return refusal(call->arena, "invalid_args", "colony must be one where nothing has been built");
    Preset preset = {.arena = call->arena, .colony = colony_copy(call->arena, colony)};
    TRY(presets_build(&preset, arg_text(call, "preset")));
    EACH_ITEM (input, preset.inputs)
        TRY(colony_input(call, room, value_text(*input, "type"), *input));
    return call_return(call, V_MAP({"buildings", v_int(colony_count_buildings(colony, NONE))},
                                   {"colonists", v_int(colony_population(colony))}));
}

const Command PRESET_COMMANDS[] = {
    {"colony.set_up", "Turns a colony where nothing has been built into a ready-made one, to look at or try things on.",
     set_up, FIELDS(COLONY_FIELD, {PRESET_FIELD}), "`buildings`, `colonists`", ADMIN},
    {NULL},
};
