#pragma once

#include "kernel/subcommand/invocation.h"

/* Runs every system's audit, reads every row, and reports as `gristmill audit` does. But what is wrong outside the
 * store, as on a shared exchange, is only in `warnings`. */
Status audit_store(Invocation *invocation, Tx *tx);
