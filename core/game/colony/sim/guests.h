/* Visitors, from the knock at the tavern's door until they move in or move on.
 *
 * The simulation decides when one comes, and says so as news. Who it is arrives as an input at that same tick. */
#pragma once

#include "game/colony/sim/state.h"

/* The first building that visitors wait at, or NULL. */
const Building *guests_inn(const Colony *colony);
const Guest *guests_find(const Colony *colony, int64_t id);

/* Whether they are waiting for a quest of that custom type to be done. */
bool guest_awaits(const Guest *guest, const char *custom_type);

/* Checks each quest, moves in whoever can, sees off whoever's time is up, and knocks. Does nothing unless one of those
 * is due, so it is safe at any tick. */
void guests_review(Colony *colony);
/* The tick of the next review, if nothing else happens, or INT64_MAX. Also marks the stock that they are watching. */
int64_t guests_watch(Colony *colony);
void guests_hear_of_raid(Colony *colony, bool won);

/* The inputs. */
Status guests_visit(Arena *arena, Colony *colony, Value input);
Status guests_deliver(Arena *arena, Colony *colony, Value input);
Status guests_progress(Arena *arena, Colony *colony, Value input);
