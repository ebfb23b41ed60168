/* Stretches of time in which mods change what rocks drop. */
#pragma once

#include "game/golem/rules/drops.h"
#include "kernel/host.h"

extern const Function DROP_EVENT_FUNCTIONS[];

/* With the events that are running at `now_ms`. */
DropTable drop_events_table(const Version *version, const Calendar *calendar, int64_t now_ms, int64_t zone, bool lucky);
/* While a version is linked: reports each species or rarity that an event names and that cannot drop. */
void drop_events_check(Call *call, const GolemRules *rules);
