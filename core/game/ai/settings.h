/* config/ai.lua. */
#pragma once

#include "kernel/host.h"

extern const Schema AI_CONFIG;

/* The system's `configure`. */
Status settings_configure(Call *call);
/* The config, with `url`, `model`, `effort`, `parallel`, and the prices `input` and `output` worked out for the
 * provider. */
Value settings_of(const Version *version);
/* From the environment, or NULL. */
const char *settings_key(Value settings);
/* Why no call can be made with that key, or NULL. */
const char *settings_key_problem(Arena *arena, Value settings);
