/* A member's attack and defence in a raid.
 *
 * Another system raises those with a Command that `adds` to `colony.strike`: it finds `{attack, defence}` in
 * `call->result`, and returns its own totals. */
#pragma once

#include "kernel/host.h"

extern const Table COLONY_GEAR;

typedef struct Power {
    int64_t attack, defence;
} Power;

/* The config's, what mods have set, and what other systems add to `colony.strike`. */
Status power_of(const Call *call, const char *player, Power *power);
/* What `source`, which is "mod.NAME", adds to a player's attack and defence from now on. */
Status power_set_bonus(Call *call, const char *player, const char *source, int64_t attack, int64_t defence);
/* Drops all of those for `call->player`. */
Status power_forget(Call *call);
