/* Who has which VIP tier, and until when. */
#pragma once

#include "game/enchant/rules/odds.h"
#include "kernel/host.h"

extern const Table VIPS;
extern const Command VIP_COMMANDS[];
extern const Function VIP_FUNCTIONS[];

/* NULL if they have none, or it has run out, or nothing defines it any more. */
Status vip_tier(Call *call, const char *player, const Tier **tier);
/* Refuses with `unknown_tier`. */
Status vip_find(Arena *arena, const OddsTable *table, const char *name, const Tier **tier);
/* Adds `vip` to `player.show`. */
Status vip_describe(Call *call);
/* The handler of the timer `vip.expire`. */
Status vip_expire(Call *call);
