/* Members in a raid. The simulation is told of each strike, with the fighter's attack and defence.
 *
 * Another system raises those with a Command that `adds` to `colony.strike`: it finds `{attack, defence}` in
 * `call->result`, and returns its own totals. */
#pragma once

#include "features/world/rooms.h"

extern const Command FIGHT_COMMANDS[];
extern const Table COLONY_GEAR;

/* What `source`, which is "mod.NAME", adds to a player's attack and defence from now on. */
Status fight_set_bonus(Call *call, const char *player, const char *source, int64_t attack, int64_t defence);
/* Drops all of those for `call->player`. */
Status fight_forget(Call *call);
