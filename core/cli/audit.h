#pragma once

#include "kernel/subcommand/invocation.h"

/* Runs every system's audit, reads every row, and reports as `gristmill audit` does. */
Status audit_store(Invocation *invocation, Tx *tx);
