/* Players that are mentioned in stored values, such as a letter or a line of a log. A mention is stored as an id alone
 * and gets its name as it is read, so deleting an account leaves no name behind to look for. */
#pragma once

#include "kernel/host.h"

/* For storing: `value` with `{"$player": id}` in place of each Player object. */
Value mentions_to_ids(Arena *arena, Value value);
/* After reading: puts a Player, with the name that it has now, in place of each of those. */
Status mentions_to_players(Call *call, Value *value);
/* For a row that was stored with names in it: replaces each `{id, name}` of that player as mentions_to_ids would.
 * True if there was one. */
bool mentions_erase(Arena *arena, Value *value, const char *player);
