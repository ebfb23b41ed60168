/* Admins' commands: receipts from other stores, and finding orders. */
#pragma once

#include "kernel/system.h"

extern const Command SHOP_ADMIN_COMMANDS[];
