/* What mounted golems earn. The rate is an Income in the ledger, so whoever reads or spends cash sees what has accrued
 * without asking here. */
#pragma once

#include "game/golem/rules/worth.h"
#include "kernel/host.h"

/* player → true, while their income has no end because they are connected. */
extern const Table GOLEM_EARNERS;

/* While a version is configured: a base earns in full while its owner is in a room of this kind. */
Status income_define_workplace(Call *call, const RoomKind *kind);

Status income_multipliers(Call *call, const char *player, Multipliers *multipliers);
/* Pays what has accrued and works the rate out again. Call it after changing anything that the rate depends on. */
Status income_refresh(Call *call, const char *player);

/* Listens for a player's coming and going. */
Status income_follow(Call *call);
/* At start-up: those whom a crash cut off logged out then. */
Status income_recover(Call *call);
/* After a reload, for those who are connected. The others keep their rate until they are. */
Status income_adopt(Call *call);
