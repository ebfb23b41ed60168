/* The game's side of a home, cut down to the ledger. `home->data` is the Server. */
#pragma once

#include "game/market/protocol/home.h"

extern const Goods SIM_GOODS;
