/* Breeding and hatching. The child is rolled and stored at the start, and nothing of it leaves this file until its
 * timer hatches it. */
#pragma once

#include "game/golem/storage.h"

extern const Table GOLEM_SECRETS; /* "breeding" → what makes seeds unguessable */
extern const Command EGG_COMMANDS[];

/* The handler of the timer `breed.hatch`. */
Status egg_hatch_due(Call *call);
/* Hatches the egg that holds this uid, if any does: after a restore, one may hold a golem that has since been traded.
 * It reads every egg. */
Status egg_hatch_holding(Call *call, const char *uid);
/* A list of what their owner may know of each, oldest first. */
Status egg_list(Call *call, const char *player, Value *eggs);
/* The same, with only `id` and `ready_at`. */
Status egg_list_times(Call *call, const char *player, Value *eggs);
Status egg_discard_all(Call *call, const char *player);
/* The terms and the odds that the player may know. It refuses only for golems that are not theirs, or are inert. */
Status egg_preview(Call *call, const char *player, const char *a, const char *b, Value *preview);
