/* config/enchant.lua: the grades, their crystals, and each kind of gear. */
#pragma once

#include "game/enchant/rules/design.h"
#include "kernel/host.h"
#include "store/ledger.h"

extern const Schema ENCHANT_CONFIG;
extern const Function CATALOGUE_FUNCTIONS[];

Value enchant_config(const Version *version);
/* That grade's entry in the config, or null. */
Value catalogue_grade(const Version *version, Grade grade);
/* NULL unless that item is gear. Each is also the `spec` of a definition of the kind "gear". */
const Design *catalogue_find(const Version *version, const char *item);
/* How many more pieces a player can hold under `gear_limit`. */
Status gear_room(Call *call, const char *player, int64_t *room);

/* Defines the crystals and the gear as items. */
void catalogue_configure(Call *call);
/* Goes by its data, so it also knows a piece whose design has gone. */
bool catalogue_is_gear(const Unique *unique);
/* Checks that each recipe can be paid for. */
void catalogue_link(Call *call);
