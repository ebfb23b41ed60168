/* Verbs: commands that a player does to something in the room, or just does there. The server checks the room, reach, a
 * clear line and the cooldown, and clients offer them from the catalog. */
#pragma once

#include "features/actors/actor.h"

extern const Function VERB_FUNCTIONS[];

/* Checks what the verbs are `on`, once every mod has loaded. */
Status verbs_link(Call *call);
/* Adds to the list `verbs`, for the catalog. */
Status verbs_describe(Call *call, Value *verbs);

/* Whether a client must know this field of that kind of actor, to fill in a verb's argument. */
bool verbs_need_field(const Version *version, const char *kind, const char *field);
/* Those of `fields` that it must. */
Value verbs_fields_of(Call *call, const Actor *actor, Value fields);
