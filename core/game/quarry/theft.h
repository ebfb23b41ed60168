/* Stealing: a hold at the pedestal, then a run home. The golem is the owner's, STOLEN_OUT, until the thief arrives. */
#pragma once

#include "game/quarry/room.h"

#define THEFT_TIMER "quarry.theft"

extern const Command THEFT_COMMANDS[];

/* The handler of THEFT_TIMER, which ends the hold and then the run. */
Status theft_due(Call *call);
/* After a step: it breaks a hold that is out of reach, and hands the golem over at home. */
Status theft_follow(Call *call, const Stand *stand);
/* The player of that base is leaving. */
Status theft_abandon(Call *call, Room *room, int64_t base);
