/* A player's own counters, and their passes. */
#pragma once

#include "game/golem/rules/breeding.h"
#include "kernel/host.h"

extern const Table GOLEM_KEEPERS;

typedef struct Keeper {
    Pity pity; /* it tells of unhatched eggs, so it is never shown as it stands */
    int64_t breeds, rebirths;
    int64_t hatch_day, hatches; /* Instant Hatches used on that UTC day */
} Keeper;

Status keeper_load(Call *call, const char *player, Keeper *keeper);
Status keeper_save(Call *call, const char *player, const Keeper *keeper);
/* `pass` is HUNTERS_LUCK or BREEDERS_CREST. Give one, or an INSTANT_HATCH, with inventory_give. */
Status keeper_has_pass(Call *call, const char *player, const char *pass, bool *has);
Status keeper_slots(Call *call, const char *player, int64_t *slots);
int64_t keeper_hatches_left(const Call *call, const Keeper *keeper);
