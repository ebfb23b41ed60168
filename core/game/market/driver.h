/* Runs the protocol as a Conversation with the exchange, and keeps players out of what it has yet to confirm. */
#pragma once

#include "game/market/state.h"

#define DRIVER_TIMER "market.step"

/* The timer's handler. */
Status driver_step(Call *call);
/* There is something to send. */
Status driver_prompt(Call *call);
/* On an embedded exchange: a listing will expire then. */
Status driver_step_by(Call *call, int64_t due_ms);
/* NULL while the market is open, and otherwise why not, for an admin. A screen that asks is drawn again when that
 * changes, and when conflicts come or go. */
const char *driver_why_closed(Call *call);

/* The system's hooks. */
void driver_start(Host *host);
Status driver_adopt(Call *call);
Status driver_prepare(Arena *arena, Host *host);
void driver_stop(Host *host);
