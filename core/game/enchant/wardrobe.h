/* Gear for players, admins and mods: wearing it, granting it and handing it over. */
#pragma once

#include "kernel/host.h"

extern const Command WARDROBE_COMMANDS[];
extern const Function WARDROBE_FUNCTIONS[];

// clang-format off
#define GEAR_UID(name) {name, SCHEMA_NAME, "The uid of a piece of gear.", .numbered = true}
// clang-format on

/* Adds `gear` to `player.show`. */
Status wardrobe_describe(Call *call);
