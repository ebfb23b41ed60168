/* Steps: the quick beat of a room in which something moves. A room that is still, or empty, has none.
 *
 * Where there are many, each keeps its own time, so that they do not make one long burst. Times here are
 * clock_steady_ms. */
#pragma once

#include "features/world/rooms.h"

enum { STEP_MS = 100 };
#define STEP_NEVER INT64_MAX

extern const System STEPS_SYSTEM;

/* Whether its next step is within STEP_MS. */
bool room_is_on_the_move(const Host *host, const Room *room);
/* Gives the room a step within that time. This needs no undoing, since a step that finds nothing to do is harmless. */
void room_step_within(Host *host, Room *room, int64_t delay_ms);

/* Takes the first step that is due, and returns when the next is: perhaps already, or STEP_NEVER. The loop does this.
 */
int64_t steps_take_first(Host *host);
/* For specs: makes every room's next step due at once. */
void steps_hurry(Host *host);
/* The clock has been moved, so steps may have fallen due. */
void steps_wake(Host *host);
