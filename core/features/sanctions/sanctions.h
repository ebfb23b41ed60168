/* Kicks, mutes and bans. */
#pragma once

#include "kernel/host.h"

#define BAN "ban"
#define MUTE "mute"

extern const System SANCTIONS_SYSTEM;

/* Refuses with `banned` or `muted` while they are under that sanction. */
Status sanction_refuse(Call *call, const char *player, const char *kind);
/* Whether they are under that sanction with no end set. */
Status sanction_is_permanent(Call *call, const char *player, const char *kind, bool *is_permanent);
/* For someone who has just signed up: passes on a mute that a deleted account has left on their name, or refuses the
 * name if it left a ban. */
Status sanctions_inherit(Call *call, const char *player);
