/* `gristmill enchant import`. */
#pragma once

#include "kernel/subcommand/invocation.h"

Status import_command(Invocation *invocation);
