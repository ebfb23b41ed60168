/* config/market.lua. */
#pragma once

#include "game/market/protocol/outcome.h"
#include "kernel/host.h"

extern const Schema MARKET_CONFIG;

Value market_config(const Call *call);
/* The fees and windows that a listing made now would carry. */
Listing settings_terms(const Call *call);
