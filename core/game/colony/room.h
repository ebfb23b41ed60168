/* A colony as a room of the host: its clock, its catch-up, and the one way that inputs reach it.
 *
 * One transaction takes a colony forward by one slice at most, and never past a tick with news, so listeners find it as
 * it was at that tick and answer there. A colony that is then still behind sets a timer to go on at once. One that is
 * up to date sets it for its next season, raid or visitor, so those are on time whether it is loaded or not. */
#pragma once

#include "game/colony/room_state.h"

extern const Table COLONY_STATES, COLONY_RULES;
extern const RoomKind COLONY_ROOM;

Status colony_found(Call *call, Room **room);
/* The Colony that a script has passed as `self`. */
Status colony_open_self(Call *call, Room **room);
/* Applies one of sim/inputs.h to an open room, at the tick that it has reached. Journals it, stores the state, emits
 * its news and tells those who are there. `type` is added to `fields`. */
Status colony_input(Call *call, Room *room, const char *type, Value fields);
/* The system's `adopt`. */
Status colony_note_rules(Call *call);
/* The handler of the timer `colony.wake`. */
Status colony_wake(Call *call);

// clang-format off
#define COLONY_FIELD {"colony", SCHEMA_NAME, "Its id, as `player.show` lists it."}
#define TILE_FIELDS {"x", SCHEMA_INT, .max = COLONY_SIZE - 1}, {"y", SCHEMA_INT, .max = COLONY_SIZE - 1}
// clang-format on
