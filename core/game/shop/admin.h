/* Admins' commands: receipts from other stores, payments that wait, and finding orders. */
#pragma once

#include "kernel/system.h"

extern const Command SHOP_ADMIN_COMMANDS[];
