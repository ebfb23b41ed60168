/* What mining pays, and what there is to buy with it. Pure. `config` is config/quarry.lua, checked. */
#pragma once

#include "game/golem/rules/rules.h"

typedef enum Upgrade { NEXT_ZONE, PEDESTAL, PICK, HAUL, UPGRADES } Upgrade;

/* Ends in NULL. */
extern const char *const UPGRADE_IDS[UPGRADES + 1];

/* A zeroed Progress is a new player's. */
typedef struct Progress {
    int64_t bought[UPGRADES];
    int64_t rocks; /* broken, in all */
} Progress;

typedef struct Offer {
    bool sold_out;
    int64_t cash, dust;
    int64_t rocks; /* that must have been broken */
} Offer;

Value progress_zone(Value config, int64_t zone);
int64_t progress_zones(const Progress *progress);
int64_t progress_pedestals(Value config, const Progress *progress);
/* `attack` is the weapon's. */
int64_t progress_damage(Value config, const Progress *progress, int64_t attack);
int64_t progress_rock_cash(Value config, const Progress *progress, int64_t zone);

Offer progress_offer(Value config, const Progress *progress, Upgrade upgrade);
int64_t progress_rebirth_cost(Value config, int64_t rebirths);
