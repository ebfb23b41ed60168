/* The game's side of a home, cut down to the ledger. `desk->data` is the Home. */
#pragma once

#include "game/market/protocol/desk.h"

extern const Goods SIM_GOODS;
