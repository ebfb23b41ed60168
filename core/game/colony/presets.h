/* The ready-made colonies, by name. */
#pragma once

#include "game/colony/sim/preset.h"
#include "kernel/host.h"

extern const Command PRESET_COMMANDS[];

/* `name` fits PRESET_FIELD. */
Status presets_build(Preset *preset, const char *name);

// clang-format off
#define PRESET_FIELD "preset", SCHEMA_CHOICE,                                                                          \
    "town is a colony of 50 that looks after itself, and city one that uses every part of the game.",                  \
    .choices = NAMES("town", "city")
// clang-format on
