/* The `effect` event: things that are seen or heard for a moment, and change nothing. */
#pragma once

#include "features/actors/actor.h"

extern const Function EFFECT_FUNCTIONS[];
/* Those that are played once. */
extern const char *const ANIMATIONS[];

/* To those who have that spot in view. `on` is whom it is on, if anyone, and `fields` depend on the type. */
Status effect_send(Call *call, const Room *room, const char *type, Point at, Target on, Value fields);
