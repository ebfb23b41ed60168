/* Drives the protocol: from a stored timer when the exchange is embedded, and from its wake-ups when it is shared. */
#pragma once

#include "game/market/state.h"

#define PUMP_TIMER "market.step"

/* The timer's handler. */
Status pump_step(Call *call);
/* There is something to send. */
Status pump_kick(Call *call);
/* NULL while the market is open, and otherwise why not, for an admin. A screen that asks is drawn again when that
 * changes. */
const char *pump_why_closed(Call *call);

/* The system's hooks. */
void pump_start(Host *host);
Status pump_adopt(Call *call);
Status pump_prepare(Arena *arena, Host *host);
void pump_stop(Host *host);
