/* What mounted golems earn. The rate is an Income in the ledger, so whoever reads or spends cash sees what has accrued
 * without asking here. */
#pragma once

#include "game/golem/rules/worth.h"
#include "kernel/host.h"

#define INCOME_TIMER "golem.revise_incomes"

extern const Table GOLEM_EARNERS; /* player → true, while their income has no end because they are connected */
extern const Table
    GOLEM_ABSENCES; /* player → {left_ms} while they are offline, and {stopped_ms} after a long absence */
extern const Table GOLEM_INCOME_TERMS; /* "hash" → of the numbers that the incomes in the ledger follow */

/* While a version is configured: a base earns in full while its owner is in a room of this kind. */
Status income_define_workplace(Call *call, const char *kind);

Status income_multipliers(Call *call, const char *player, Multipliers *multipliers);
/* Pays what has accrued and works the rate out again. Call it after changing anything that the rate depends on. */
Status income_refresh(Call *call, const char *player);
/* When their income last ran out while they were offline, or 0. */
Status income_stopped_ms(Call *call, const char *player, int64_t *stopped_ms);

/* Listens for a player's coming and going. */
Status income_follow(Call *call);
/* At start-up: those whom a crash cut off logged out then. */
Status income_recover(Call *call);
/* As a version comes into force: if it changes what anything earns, every income follows from this moment. */
Status income_adopt(Call *call);
/* The handler of INCOME_TIMER, which goes on with that. */
Status income_revise_more(Call *call);
