/* Coming to the quarry, walking about in it and leaving. */
#pragma once

#include "kernel/host.h"

extern const Command QUARRY_VISIT_COMMANDS[];

/* Listens for `room.left`: frees the base, and puts back what the player carried. */
Status visit_ended(Call *call);
/* After a reload, describes their instance again to everyone who is in one. */
Status visits_adopt(Call *call);
