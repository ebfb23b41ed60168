/* What a colony's room holds, and how its ticks relate to the game's time. Nothing here changes it: room.h does. */
#pragma once

#include "features/world/rooms.h"
#include "game/colony/sim/parts.h"
#include "game/colony/view_whole.h"

/* What each move and tick needs of a version, kept so as not to look it up by name. */
typedef struct Settings {
    char version[ID_SIZE], rules_stamp[ID_SIZE];
    double walk_speed, road_speed;
} Settings;

typedef struct ColonyRoom {
    int64_t founded_ms; /* the time of tick 0 */
    char rules_stamp[ID_SIZE];
    Colony colony; /* folded between transactions */
    /* Not stored. */
    Shelf shelf;
    Settings settings;
    int64_t food_missing; /* as every screen that shows it has it, or NONE */
    uint64_t held_turn;   /* the transaction in which it goes no further */
    bool skipped;         /* those who are there have not been told of every change */
} ColonyRoom;

/* What the rooms have in common, as the state of COLONY_SYSTEM. */
typedef struct Colonies {
    Rulebooks rulebooks;
    WholeViews views;
} Colonies;

extern const System COLONY_SYSTEM;

static inline Colonies *colonies_of(const Host *host)
{
    return host_state(host, &COLONY_SYSTEM);
}

/* This stays where it is, but its parts move with each input and tick: find them again after either. */
static inline const Colony *colony_of(const Room *room)
{
    return &((const ColonyRoom *)room->state)->colony;
}

int64_t colony_time_ms(const Room *room, int64_t tick);
int64_t colony_tick_at(const Room *room, int64_t time_ms);
bool colony_is_behind(const Call *call, const Room *room);
