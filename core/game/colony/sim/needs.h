/* What a colony needs just now, and from that how urgent each seat of a workplace is. */
#pragma once

#include "game/colony/sim/state.h"

/* From most to least. */
typedef enum Urgency {
    URGENCY_DEFENCE, /* a guard's post, with goblins at hand */
    URGENCY_FOOD,    /* the food in store would not last a winter; also a busy depot, on which others depend */
    URGENCY_SCARCE,  /* the Mill is under a quarter full of it, or a visitor waits for it */
    URGENCY_WANTED,
    URGENCY_SPARE,   /* the Mill is nearly full of it, or the work uses up something scarce */
    URGENCY_CROWDED, /* more gatherers than the nodes keep busy */
    /* Nothing is made from here on. */
    URGENCY_HELD_UP, /* for input or room, which may come at any moment */
    URGENCY_WATCH,   /* a guard's post in peacetime */
    URGENCY_BLOCKED, /* by the map or the season */
    URGENCIES
} Urgency;

Needs needs_assess(const Colony *colony);
bool needs_equal(const Needs *a, const Needs *b);
/* Fills in, for each urgency, how many of the building's seats are at least that urgent. */
void needs_rank_seats(const Colony *colony, const Needs *needs, int32_t building, uint8_t seats[URGENCIES]);

/* A bit for each kind of building that has its inputs, and room in the Mill for what it makes or gathers. */
uint64_t needs_productive_kinds(const Colony *colony);
/* For a building of such a kind: whether someone could set out for it now. */
bool needs_can_work(const Colony *colony, int32_t building);
/* Why nobody can work there, whatever the stock, or AT_WORK. */
Waiting needs_obstacle(const Colony *colony, int32_t building);

/* Whether they work where a player put them. */
static inline bool keeps_to_pin(const Colony *colony, const Colonist *colonist)
{
    if (colonist->pin == NONE)
        return false;
    Waiting obstacle = needs_obstacle(colony, colonist->pin);
    return obstacle != WINTER && obstacle != SUMMER;
}

/* Guards take their posts this long before a raid. It is more than a trip and a review of the jobs. */
enum { MUSTER_TICKS = 450 };

static inline bool needs_guards(const Colony *colony)
{
    return colony->battle->goblin_count || colony->raid_at - colony->tick <= MUSTER_TICKS;
}
