/* A colony's channel on Discord. */
#pragma once

#include "kernel/host.h"

extern const Command WEBHOOK_COMMANDS[];

Status webhook_disconnect(Call *call, const char *colony);
Status webhook_is_set(Call *call, const char *colony, bool *is_set);
/* `layout` is Markdown with the slots {colony}, {text} and {time}. `name` and `text` are shown as they are, and an
 * `at_ms` of 0 as nothing. */
Status webhook_post(Call *call, const char *colony, const char *layout, const char *name, const char *text,
                    int64_t at_ms);
/* The listener of `discord.failed`. */
Status webhook_failed(Call *call);
