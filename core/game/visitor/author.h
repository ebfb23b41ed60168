/* The mod that says who visitors are, and the calls into it. Each call may read the colony, but change nothing. */
#pragma once

#include "game/colony/room.h"

extern const Function AUTHOR_FUNCTIONS[];
extern const Class AUTHOR_CLASSES[];

bool author_exists(const Version *version);
/* Its `{skin, hair, clothes}`, each a map from names to colours. */
Value author_palette(const Version *version);

/* Everything that a visitor for this colony is written from and checked against: a Brief, in Lua. `number` tells one
 * visitor from the next, and `expected` lists those who have been written and have yet to come. */
Status author_brief(Call *call, const Room *room, int64_t number, Value expected, Value *brief);
/* Gives `{system, user}`. The second is JSON, so whatever players typed is data there. */
Status author_prompt(Call *call, Value brief, Value rejections, Value *prompt);
/* The built-in generator's draft. */
Status author_invent(Call *call, Value brief, Value *draft);
