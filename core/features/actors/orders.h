/* The Lua functions that tell an actor where to go. Each replaces its last order, and the next step acts on it. */
#pragma once

#include "features/actors/actor.h"

extern const Function ORDER_FUNCTIONS[];

/* Moves it at once, and keeps its order. */
Status actor_put(Call *call, Actor *actor, Point at);
/* Where one of that size stands when it is asked for there: its square is on whole tiles. */
Point actor_snap(int size, Point at);
