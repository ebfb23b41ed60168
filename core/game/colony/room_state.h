/* What a colony's room holds, and how its ticks relate to the game's time. Nothing here changes it: room.h does. */
#pragma once

#include "features/world/rooms.h"
#include "game/colony/sim/state.h"

typedef struct ColonyRoom {
    int64_t founded_ms; /* the time of tick 0 */
    char rules_stamp[ID_SIZE];
    Colony colony;
    /* Not stored. */
    uint64_t held_turn; /* the transaction in which it goes no further */
    bool skipped;       /* those who are there have not been told of every change */
} ColonyRoom;

static inline const Colony *colony_of(const Room *room)
{
    return &((const ColonyRoom *)room->state)->colony;
}

int64_t colony_time_ms(const Room *room, int64_t tick);
int64_t colony_tick_at(const Room *room, int64_t time_ms);
bool colony_is_behind(const Call *call, const Room *room);
