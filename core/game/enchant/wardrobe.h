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
/* Listeners for `player.joined` and `server.loaded`: the config may have changed what their gear is worth. */
Status wardrobe_joined(Call *call);
Status wardrobe_loaded(Call *call);
