/* A colony's channel on Discord. */
#pragma once

#include "kernel/host.h"

extern const Command WEBHOOK_COMMANDS[];

Status webhook_disconnect(Call *call, const char *colony);
Status webhook_is_set(Call *call, const char *colony, bool *is_set);
/* `text` is shown as it is, after the colony's name; `at_ms`, unless 0, after that. */
Status webhook_post(Call *call, const char *colony, const char *name, const char *text, int64_t at_ms);
/* The listener of `discord.failed`. */
Status webhook_failed(Call *call);
