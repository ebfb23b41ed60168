/* What each player has seen, produced and discovered. Only mining and breeding produce, and only that gives a bonus.
 * worth.h counts the cells, and income.h gives the multipliers. */
#pragma once

#include "game/golem/rules/rules.h"
#include "kernel/host.h"

extern const Table GOLEM_DEXES;

typedef struct Dex {
    Value seen, produced; /* species → a set of rarities, with bit 1 for the first. What is produced is also seen */
    Value recipes;        /* a Recipe's id → how many golems they have hatched by it */
} Dex;

Status dex_load(Call *call, const char *player, Dex *dex);
/* `first` is whether that changed the cell. A cell that is newly produced changes their income: see income_refresh. */
Status dex_note(Call *call, const char *player, const Genes *genes, bool produced, bool *first);
/* `first` is whether that discovered it. */
Status dex_note_recipe(Call *call, const char *player, const char *recipe, bool *first);
