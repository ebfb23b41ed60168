/* What clients are shown of a colony; see docs/protocol.md. Results borrow its ids. */
#pragma once

#include "features/world/stride.h"
#include "game/colony/sim/state.h"

/* In tiles, round where an arrow lands. */
#define ARROW_RADIUS 1.2

/* A resource that is no longer defined is shown while there is some. */
Value view_stock(Arena *arena, const Colony *colony);
Value view_building(Arena *arena, const Colony *colony, const Building *building);
/* "no_job" and the like, or NULL for AT_WORK. */
const char *view_waiting(Waiting waiting);
/* Without their route. */
Value view_colonist(Arena *arena, const Colony *colony, const Colonist *colonist);
Value view_guest(Arena *arena, const Colony *colony, const Guest *guest);
Value view_quest(Arena *arena, const Colony *colony, const Quest *quest);
Point view_middle(int32_t tile);
Point view_middle_of(const Building *building);
/* The middle of the open tile with that number before a building, with `margin` more to its east and west. */
Point view_place_before(const Colony *colony, const Building *building, int32_t number, int32_t margin);
/* Those that are not 0, by the resources' ids. */
Value view_amounts(Arena *arena, const Colony *colony, const int32_t amounts[MAX_RESOURCES], int32_t percent);

/* Whether a node or the sky will look any different by then, if nobody touches anything. */
bool view_changes_by(const Colony *colony, int64_t tick);

/* `slot` is not negative. */
Value view_id(Arena *arena, int64_t slot);
/* The slot in an id that a client was shown, or NONE. */
int32_t view_slot(const char *id, int32_t count);
