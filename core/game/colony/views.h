/* What clients are shown of a colony; see docs/protocol.md. Results borrow its ids. */
#pragma once

#include "features/world/stride.h"
#include "game/colony/sim/state.h"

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

/* Whether a node will look any different by then, if nobody touches it. */
bool view_nodes_change_by(const Colony *colony, int64_t tick);
/* The data of `colony.changed`. With `everything`, or without a `before`, each field is there. */
Value view_changes(Arena *arena, const Colony *colony, const Colony *before, bool everything);

Value view_id(Arena *arena, int64_t slot);
/* The slot in an id that a client was shown, or NONE. */
int32_t view_slot(const char *id, int32_t count);
