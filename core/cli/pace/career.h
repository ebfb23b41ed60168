/* One simulated player, taken through the real rules a minute at a time. Pure.
 *
 * While playing they mine their best zone, mount their strongest golems, dissolve the rest, buy whatever costs at most
 * half of their cash, and keep every breeding slot busy with the best rested pair. They neither trade nor steal, and
 * know no recipes. */
#pragma once

#include "base/rng.h"
#include "game/golem/rules/rules.h"

typedef struct Habits {
    int64_t minutes, sessions; /* of play a day, in that many sittings */
    int64_t attack;            /* of their weapon */
    bool passes;
} Habits;

typedef enum Flow { FROM_MINING, FROM_INCOME, TO_UPKEEP, TO_BREEDING, TO_UPGRADES, TO_REBIRTH, FLOWS } Flow;

typedef struct Career {
    int64_t reached_minute[RARITIES + 1]; /* when they first had that rarity or better; 0 for never */
    int64_t last_zone_minute, last_pedestal_minute;
    int64_t drops, breeds, rebirths;
    Total flows[FLOWS];
} Career;

/* `quarry` is config/quarry.lua, checked. */
Career career_play(const GolemRules *rules, Value quarry, Habits habits, int64_t days, Chance *chance);
