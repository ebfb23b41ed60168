/* Turns actors' orders into legs, which are straight walks. Between the ends of a leg an actor costs one comparison,
 * and clients work out for themselves where it is. */
#pragma once

#include "features/actors/actor.h"

/* How many tiles the searches of one room may look at in one step. */
enum { PATH_WORK_PER_STEP = 8000 };

void motion_step(ActorSet *set, int64_t now_ms);
