/* The admins' commands, and the market's part of `gristmill audit`. */
#pragma once

#include "kernel/host.h"

extern const Command MARKET_ADMIN_COMMANDS[];

void market_audit(Audit *audit);
