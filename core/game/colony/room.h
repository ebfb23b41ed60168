/* A colony as a room of the host: its clock, and the one way that inputs reach it. */
#pragma once

#include "game/colony/sim/state.h"
#include "host/world/rooms.h"

typedef struct ColonyRoom {
    int64_t founded_ms; /* the time of tick 0 */
    char rules_stamp[ID_SIZE];
    Colony colony;
} ColonyRoom;

extern const Table COLONY_STATES;
extern const RoomKind COLONY_ROOM;

static inline const Colony *colony_of(const Room *room)
{
    return &((const ColonyRoom *)room->state)->colony;
}

Status colony_found(Call *call, Room **room);
/* Applies one of sim/inputs.h to an open room, journals it, stores the state and tells those who are there. */
Status colony_input(Call *call, Room *room, Value input);
